{{- define "safelight.milvus" -}}
args: [milvus, run, standalone]
env:
  - { name: DEPLOY_MODE, value: STANDALONE }
  - { name: ETCD_USE_EMBED, value: "true" }
  - { name: ETCD_DATA_DIR, value: /var/lib/milvus/etcd }
  - { name: ETCD_CONFIG_PATH, value: /etc/milvus/etcd.yaml }
  - { name: COMMON_STORAGETYPE, value: local }
  - { name: COMMON_SECURITY_AUTHORIZATIONENABLED, value: "true" }
  - {{ include "safelight.password" (list . "COMMON_SECURITY_DEFAULTROOTPASSWORD" "milvus") }}
readinessProbe: { httpGet: { path: /healthz, port: 9091 }, timeoutSeconds: 10 }
{{- end }}
{{- if .Values.milvus.enabled }}
apiVersion: v1
kind: ConfigMap
metadata: {{- include "safelight.metadata" (list . "milvus") | nindent 2 }}
data:
  # Without compaction, etcd keeps every revision until it reaches its quota and refuses writes.
  etcd.yaml: |
    listen-client-urls: http://127.0.0.1:2379
    advertise-client-urls: http://127.0.0.1:2379
    quota-backend-bytes: 4294967296
    auto-compaction-mode: revision
    auto-compaction-retention: "1000"
---
{{- $etcd := dict "name" "config" "path" "/etc/milvus" "source" (dict "configMap" (dict "name" (include "safelight.name" (list . "milvus")))) }}
{{- /* The image's files belong to user 999, and it keeps run-time files outside its data folder. */}}
{{ include "safelight.store" (dict "root" . "name" "milvus" "user" 999 "port" 19530 "dataPath" "/var/lib/milvus" "writable" true "volumes" (list $etcd) "container" "safelight.milvus") }}
{{- end }}
