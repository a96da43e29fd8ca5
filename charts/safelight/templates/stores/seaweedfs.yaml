{{- define "safelight.seaweedfs" -}}
{{- /* Only the S3 gateway asks for a password, so its other parts stay on the pod's loopback. */ -}}
command: [weed, -logtostderr=true, server]
args:
  - -dir=/data
  - -ip=127.0.0.1
  - -ip.bind=127.0.0.1
  - -volume.max=0
  - -master.volumeSizeLimitMB=1024
  - -master.telemetry=false
  - -s3
  - -s3.ip.bind=0.0.0.0
  - -s3.port=9000
  - -s3.port.iceberg=0
env:
  - { name: HOME, value: /tmp }
  - { name: AWS_ACCESS_KEY_ID, value: safelight }
  - {{ include "safelight.password" (list . "AWS_SECRET_ACCESS_KEY" "seaweedfs") }}
readinessProbe: { httpGet: { path: /healthz, port: service }, timeoutSeconds: 10 }
{{- end }}
{{- if .Values.seaweedfs.enabled }}
{{ include "safelight.store" (dict "root" . "name" "seaweedfs" "user" 1000 "port" 9000 "dataPath" "/data" "container" "safelight.seaweedfs") }}
{{- end }}
