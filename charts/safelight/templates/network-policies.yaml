{{- define "safelight.pods" -}}
matchLabels:
  app.kubernetes.io/name: safelight
  app.kubernetes.io/instance: {{ (index . 0).Release.Name }}
matchExpressions:
  - { key: app.kubernetes.io/component, operator: In, values: {{ rest . | toJson }} }
{{- end }}
{{- if .Values.networkPolicy.enabled }}
# Their outgoing traffic stays open: they fetch the URLs that tenants give, and check each address themselves.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{- include "safelight.metadata" (list . "programs") | nindent 2 }}
spec:
  podSelector: {{- include "safelight.pods" (list . "api" "edge" "worker" "operator") | nindent 4 }}
  policyTypes: [Ingress]
  ingress:
    - ports: [{ port: http }]
    {{- with .Values.networkPolicy.monitoringFrom }}
    - ports: [{ port: ops }]
      from: {{ toJson . }}
    {{- end }}
{{- range $name, $clients := dict
  "postgresql" (list "api" "edge" "worker" "backup" "test")
  "valkey" (list "api" "edge" "worker" "operator")
  "minio" (list "api" "edge" "worker" "backup")
  "seaweedfs" (list "api" "edge" "worker" "backup")
  "milvus" (list "api" "worker")
  "clamav" (list "api" "worker") }}
{{- if (index $.Values $name).enabled }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{- include "safelight.metadata" (list $ $name) | nindent 2 }}
spec:
  podSelector: {{- include "safelight.pods" (list $ $name) | nindent 4 }}
  {{- /* Only ClamAV calls out, for its signatures. */}}
  policyTypes: {{ eq $name "clamav" | ternary "[Ingress]" "[Ingress, Egress]" }}
  ingress:
    - ports: [{ port: service }]
      {{- if not (and (eq $name (include "safelight.objectStore" $)) (include "safelight.url" (list $ "storage" ""))) }}
      from:
        - podSelector: {{- include "safelight.pods" (prepend $clients $) | nindent 12 }}
      {{- end }}
{{- end }}
{{- end }}
{{- end }}
