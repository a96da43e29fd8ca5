{{- define "safelight.postgresql" -}}
args: [-c, max_connections=300, -c, shared_buffers=256MB, -c, random_page_cost=1.1, -c, jit=off]
env:
  - { name: POSTGRES_USER, value: safelight }
  - {{ include "safelight.password" (list . "POSTGRES_PASSWORD" "postgresql") }}
readinessProbe:
  exec: { command: [pg_isready, -h, 127.0.0.1, -U, safelight, -t, "9"] }
  timeoutSeconds: 10
{{- end }}
{{- if .Values.postgresql.enabled }}
{{- /* Writable, for the socket that the image's first start puts under /var/run. */}}
{{- $shm := dict "name" "shm" "path" "/dev/shm" "source" (dict "emptyDir" (dict "medium" "Memory" "sizeLimit" .Values.postgresql.sharedMemory)) }}
{{ include "safelight.store" (dict "root" . "name" "postgresql" "user" 999 "port" 5432 "dataPath" "/var/lib/postgresql" "writable" true "volumes" (list $shm) "container" "safelight.postgresql") }}
{{- end }}
