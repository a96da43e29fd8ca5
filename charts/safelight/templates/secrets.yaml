{{- $v := .Values }}
{{- $passwords := (lookup "v1" "Secret" .Release.Namespace (include "safelight.name" (list . "passwords"))).data | default dict }}
{{- /* The passwords that the chart makes and uses. Those of a user's own Secret reach the pods as variables. */}}
{{- $ours := dict }}
{{- range list "postgresql" "valkey" "minio" "seaweedfs" "milvus" }}
{{- if and (index $v .).enabled (not (index $v .).existingSecret) }}
{{- $_ := set $passwords . (get $passwords . | default (randAlphaNum 32 | b64enc)) }}
{{- $_ := set $ours . (get $passwords . | b64dec) }}
{{- end }}
{{- end }}

{{- $store := include "safelight.objectStore" . }}
{{- $settings := dict
  "SAFELIGHT_BASE_URL" (include "safelight.baseUrl" .)
  "SAFELIGHT_CDN_URL" (include "safelight.url" (list . "cdn" "http://127.0.0.1:8081"))
  "SAFELIGHT_S3_PUBLIC_URL" (include "safelight.url" (list . "storage" ""))
  "SAFELIGHT_MODEL_MIRROR" $v.modelCache.mirror }}
{{- range list
  (list "postgresql" "SAFELIGHT_DATABASE_URL" "postgres://safelight:PASSWORD@HOST:5432/safelight")
  (list "valkey" "SAFELIGHT_VALKEY_URL" "redis://:PASSWORD@HOST:6379")
  (list ($store | default "minio") "SAFELIGHT_S3_URL" "http://HOST:9000")
  (list "milvus" "SAFELIGHT_MILVUS_URL" "http://HOST:19530")
  (list "clamav" "SAFELIGHT_CLAMD_URL" "tcp://HOST:3310") }}
{{- $name := index . 0 }}
{{- $service := index $v $name }}
{{- if $service.enabled }}
{{- if ($service.external).url }}{{ fail (printf "%s.external.url is set: also set %s.enabled to false" $name $name) }}{{ end }}
{{- $url := index . 2 | replace "HOST" (include "safelight.name" (list $ $name)) | replace "PASSWORD" (get $ours $name | urlquery) }}
{{- $_ := set $settings (index . 1) $url }}
{{- else if $service.external.url }}
{{- $_ := set $settings (index . 1) $service.external.url }}
{{- else if and (ne $name "clamav") (not (and $service.external.urlKey $service.external.existingSecret)) }}
{{- fail (printf "%s is not bundled, so it needs %s.external.url%s" $name $name (ternary " or an existingSecret" "" (hasKey $service.external "urlKey"))) }}
{{- end }}
{{- end }}
{{- with $v.postgresql.external.listenUrl }}{{ $_ := set $settings "SAFELIGHT_DATABASE_LISTEN_URL" . }}{{ end }}
{{- with $ours.milvus }}{{ $_ := set $settings "SAFELIGHT_MILVUS_TOKEN" (printf "root:%s" .) }}{{ end }}
{{- if $store }}
{{- $_ := merge $settings (dict "SAFELIGHT_S3_ACCESS_KEY" "safelight" "SAFELIGHT_S3_SECRET_KEY" (get $ours $store)) }}
{{- else }}
{{- if not (or $v.minio.external.existingSecret $v.minio.external.workloadIdentity) }}
{{- fail "an external object store needs minio.external.existingSecret, with its access key and secret key, or minio.external.workloadIdentity" }}
{{- end }}
{{- $_ := merge $settings (dict "SAFELIGHT_S3_BUCKET" $v.minio.external.bucket "SAFELIGHT_S3_REGION" $v.minio.external.region) }}
{{- end }}
{{- with $v.generation }}{{ if .url }}
{{- $_ := merge $settings (dict "SAFELIGHT_GENERATION_URL" .url "SAFELIGHT_GENERATION_MODEL" .model "SAFELIGHT_GENERATION_MODELS" (toJson .models) "SAFELIGHT_GENERATION_SIZES" (join "," .sizes)) }}
{{- end }}{{ end }}
{{- range $name, $value := $v.settings }}{{ $_ := set $settings $name $value }}{{ end }}
apiVersion: v1
kind: Secret
metadata:
  {{- include "safelight.metadata" (list . "passwords") | nindent 2 }}
  annotations:
    # The volumes outlive the release, and only these open them.
    helm.sh/resource-policy: keep
data: {{ toJson $passwords }}
---
apiVersion: v1
kind: Secret
metadata: {{- include "safelight.metadata" (list . "connections") | nindent 2 }}
data:
  {{- range $name, $value := $settings }}
  {{ $name }}: {{ ternary (toString $value) (toJson $value) (kindIs "string" $value) | b64enc | quote }}
  {{- end }}
