{{- if .Values.gateway.enabled }}
{{- if not .Values.gateway.parentRefs }}{{ fail "gateway.parentRefs is needed" }}{{ end }}
{{- /* GKE's Gateway refuses a route with time-outs, and takes them from a policy. */}}
{{- $isGke := .Capabilities.APIVersions.Has "networking.gke.io/v1/GCPBackendPolicy" }}
{{- range include "safelight.routes" (list . "gateway") | fromJsonArray }}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {{- include "safelight.metadata" (list $ .name) | nindent 2 }}
spec:
  parentRefs: {{ toJson $.Values.gateway.parentRefs }}
  hostnames: [{{ .host | quote }}]
  rules:
    - backendRefs: [{ name: {{ .service }}, port: {{ .port }} }]
      {{- if not $isGke }}
      # None: uploads, downloads and event streams last as long as they need.
      timeouts: { request: 0s }
      {{- end }}
{{- if $isGke }}
---
apiVersion: networking.gke.io/v1
kind: GCPBackendPolicy
metadata: {{- include "safelight.metadata" (list $ .name) | nindent 2 }}
spec:
  targetRef: { group: "", kind: Service, name: {{ .service }} }
  default: { timeoutSec: 86400 }
---
# Without this, it takes a pod to be healthy only if / answers 200.
apiVersion: networking.gke.io/v1
kind: HealthCheckPolicy
metadata: {{- include "safelight.metadata" (list $ .name) | nindent 2 }}
spec:
  targetRef: { group: "", kind: Service, name: {{ .service }} }
  default:
    config: { type: TCP, tcpHealthCheck: { portSpecification: USE_SERVING_PORT } }
{{- end }}
{{- end }}
{{- end }}
