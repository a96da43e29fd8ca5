{{- if .Values.pipeline.enabled }}
{{- $api := printf "http://%s" (include "safelight.name" (list . "api")) }}
{{- $cdn := printf "http://%s" (include "safelight.edgeService" .) }}
apiVersion: v1
kind: Pod
metadata:
  {{- include "safelight.metadata" (list . "test") | nindent 2 }}
  annotations:
    helm.sh/hook: test
    # A pod that has failed stays, for its log.
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
spec:
  {{- include "safelight.task" (list . "api" (list "smoke-test" "--api" $api "--cdn" $cdn)) | nindent 2 }}
{{- end }}
