{{- define "safelight.clamav" -}}
command: [sh, -c, {{ .Files.Get "files/clamav.sh" | toJson }}]
env:
  - { name: MAX_FILE_SIZE, value: {{ .Values.clamav.maxFileSize | quote }} }
  - { name: MIRROR, value: {{ .Values.clamav.signatures.mirror | quote }} }
  {{- if .Values.clamav.signatures.existingClaim }}
  - { name: SIGNATURES, value: /signatures }
  {{- end }}
readinessProbe: { tcpSocket: { port: service }, timeoutSeconds: 10 }
{{- end }}
{{- if .Values.clamav.enabled }}
{{- $volumes := list }}
{{- with .Values.clamav.signatures.existingClaim }}
{{- $volumes = list (dict "name" "signatures" "path" "/signatures" "source" (dict "persistentVolumeClaim" (dict "claimName" . "readOnly" true))) }}
{{- end }}
{{- /* The volume must not hide the image's own signatures. A pod with none waits for a week before it is restarted. */}}
{{ include "safelight.store" (dict "root" . "name" "clamav" "user" 1000 "port" 3310 "dataPath" "/data" "volumes" $volumes "startupChecks" 302400 "container" "safelight.clamav") }}
{{- end }}
