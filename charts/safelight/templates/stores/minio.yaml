{{- define "safelight.minio" -}}
{{- /* The program has another name in each fork, so the image's entry point supplies it. */ -}}
args: [server, /data/objects, --certs-dir, /tmp/certs]
env:
  - { name: HOME, value: /tmp }
  - { name: MINIO_BROWSER, value: "off" }
  - { name: MINIO_UPDATE, value: "off" }
  - { name: MINIO_ROOT_USER, value: safelight }
  - {{ include "safelight.password" (list . "MINIO_ROOT_PASSWORD" "minio") }}
readinessProbe: { httpGet: { path: /minio/health/ready, port: service }, timeoutSeconds: 10 }
{{- end }}
{{- if .Values.minio.enabled }}
{{ include "safelight.store" (dict "root" . "name" "minio" "user" 1000 "port" 9000 "dataPath" "/data" "container" "safelight.minio") }}
{{- end }}
