{{- if .Values.serviceAccount.create }}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ include "safelight.serviceAccount" . }}
  labels: {{- include "safelight.selector" (list . "programs") | nindent 4 }}
  annotations: {{ toJson .Values.serviceAccount.annotations }}
automountServiceAccountToken: false
{{- end }}
