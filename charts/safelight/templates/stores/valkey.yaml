{{- define "safelight.valkey" -}}
command: [valkey-server, --dir, /data, --appendonly, "yes", --save, "", --maxmemory-policy, noeviction, --requirepass, $(PASSWORD)]
env:
  - {{ include "safelight.password" (list . "PASSWORD" "valkey") }}
readinessProbe: { tcpSocket: { port: service }, timeoutSeconds: 10 }
{{- end }}
{{- if .Values.valkey.enabled }}
{{ include "safelight.store" (dict "root" . "name" "valkey" "user" 999 "port" 6379 "dataPath" "/data" "container" "safelight.valkey") }}
{{- end }}
