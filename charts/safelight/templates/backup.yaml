{{- with .Values.backup }}
{{- if .claim }}
{{- $id := list $ "backup" }}
{{- range $name, $args := dict "backup" (list "/backups" "--keep" (toString .keep)) "restore" (list (printf "/backups/%s" .restoreFrom)) }}
---
apiVersion: batch/v1
kind: CronJob
metadata: {{- include "safelight.metadata" (list $ $name) | nindent 2 }}
spec:
  schedule: {{ $.Values.backup.schedule | quote }}
  {{- /* A restore is never due. It is here for `kubectl create job --from`. */}}
  suspend: {{ or (eq $name "restore") $.Values.backup.suspend }}
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      backoffLimit: 2
      template:
        metadata:
          labels: {{- include "safelight.selector" $id | nindent 12 }}
        spec:
          {{- include "safelight.task" (list $ "backup" (prepend $args $name)) | nindent 10 }}
{{- end }}
{{- end }}
{{- end }}
