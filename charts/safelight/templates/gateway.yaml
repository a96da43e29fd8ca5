{{- if .Values.gateway.enabled }}
{{- if not .Values.gateway.parentRefs }}{{ fail "gateway.parentRefs is needed" }}{{ end }}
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
      # None: uploads, downloads and event streams last as long as they need.
      timeouts: { request: 0s }
{{- end }}
{{- end }}
