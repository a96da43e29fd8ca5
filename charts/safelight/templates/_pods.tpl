{{/* As JSON, what the "restricted" pod security level asks of a pod. Takes (list $ user). OpenShift chooses the ids itself. */}}
{{- define "safelight.securityContext" -}}
{{- $context := dict "runAsNonRoot" true "fsGroupChangePolicy" "OnRootMismatch" "seccompProfile" (dict "type" "RuntimeDefault") }}
{{- if not ((index . 0).Capabilities.APIVersions.Has "security.openshift.io/v1") }}
{{- $context = merge $context (dict "runAsUser" (index . 1) "runAsGroup" (index . 1) "fsGroup" (index . 1)) }}
{{- end }}
{{- toJson $context }}
{{- end }}

{{- define "safelight.podSecurity" -}}
enableServiceLinks: false
securityContext: {{ include "safelight.securityContext" . }}
{{- end }}

{{/* As JSON, a node selector with the architecture of our image added. Takes (list $ selector). */}}
{{- define "safelight.nodeSelector" -}}
{{- $selector := deepCopy (index . 1 | default dict) }}
{{- with (index . 0).Values.image.architecture }}{{ $selector = merge $selector (dict "kubernetes.io/arch" .) }}{{ end }}
{{- toJson $selector }}
{{- end }}

{{/* Takes whether the root file system is read-only. */}}
{{- define "safelight.containerSecurity" -}}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: {{ . }}
  capabilities: { drop: [ALL] }
{{- end }}

{{/* As JSON, the `volumes` and `mounts` that the user has added. Takes (list $ component). */}}
{{- define "safelight.storage" -}}
{{- $v := (index . 0).Values }}
{{- $volumes := list }}
{{- $mounts := list }}
{{- with $v.privateCa }}{{ if or .configMap .secret }}
{{- $items := list (dict "key" .key "path" "ca.crt") }}
{{- $source := ternary (dict "configMap" (dict "name" .configMap "items" $items)) (dict "secret" (dict "secretName" .secret "items" $items)) (ne .configMap "") }}
{{- $volumes = append $volumes (set $source "name" "private-ca") }}
{{- $mounts = append $mounts (dict "name" "private-ca" "mountPath" "/etc/safelight/ca" "readOnly" true) }}
{{- end }}{{ end }}
{{- if ne (index . 1) "operator" }}
{{- $volumes = concat $volumes $v.extraVolumes | default list }}
{{- $mounts = concat $mounts $v.extraVolumeMounts | default list }}
{{- end }}
{{- if eq (index . 1) "backup" }}
{{- $volumes = append $volumes (dict "name" "backups" "persistentVolumeClaim" (dict "claimName" $v.backup.claim)) }}
{{- $mounts = append $mounts (dict "name" "backups" "mountPath" "/backups") }}
{{- end }}
{{- toJson (dict "volumes" $volumes "mounts" $mounts) }}
{{- end }}

{{- define "safelight.caVariable" -}}
{{- if or .Values.privateCa.configMap .Values.privateCa.secret -}}
{ "name": "NODE_EXTRA_CA_CERTS", "value": "/etc/safelight/ca/ca.crt" }
{{- end }}
{{- end }}

{{/* The rest of a pod of our own image. Takes (list $ component). */}}
{{- define "safelight.pod" -}}
{{- $values := index (index . 0).Values (index . 1) }}
{{- include "safelight.podSecurity" (list (index . 0) 1000) }}
imagePullSecrets: {{ toJson (index . 0).Values.image.pullSecrets }}
nodeSelector: {{ include "safelight.nodeSelector" (list (index . 0) $values.nodeSelector) }}
tolerations: {{ toJson $values.tolerations }}
affinity: {{ toJson $values.affinity }}
topologySpreadConstraints:
  - maxSkew: 1
    topologyKey: kubernetes.io/hostname
    whenUnsatisfiable: ScheduleAnyway
    labelSelector:
      matchLabels: {{- include "safelight.selector" . | nindent 8 }}
volumes:
  - { name: tmp, emptyDir: { sizeLimit: {{ $values.tmpSizeLimit | default "256Mi" }} } }
  {{- range (include "safelight.storage" . | fromJson).volumes }}
  - {{ toJson . }}
  {{- end }}
{{- end }}

{{- define "safelight.container" -}}
image: {{ include "safelight.image" (index . 0) | quote }}
imagePullPolicy: {{ (index . 0).Values.image.pullPolicy }}
resources: {{ toJson (index (index . 0).Values (index . 1)).resources }}
terminationMessagePolicy: FallbackToLogsOnError
volumeMounts:
  - { name: tmp, mountPath: /tmp }
  {{- range (include "safelight.storage" . | fromJson).mounts }}
  - {{ toJson . }}
  {{- end }}
{{ include "safelight.containerSecurity" true }}
{{- end }}

{{/* The spec of a pod that runs one `safelight` command. Takes (list $ component arguments). */}}
{{- define "safelight.task" -}}
{{- $root := index . 0 -}}
restartPolicy: Never
serviceAccountName: {{ include "safelight.serviceAccount" $root }}
automountServiceAccountToken: false
{{ include "safelight.pod" . }}
containers:
  - name: {{ first (index . 2) }}
    args: {{ concat (list "node" "dist/apps/cli/main.js") (index . 2) | toJson }}
    envFrom: [{ secretRef: { name: {{ include "safelight.name" (list $root "connections") }} } }]
    env: {{ include "safelight.env" $root }}
    {{- include "safelight.container" . | nindent 4 }}
{{- end }}

{{- define "safelight.probes" -}}
startupProbe: { httpGet: { path: /healthz, port: ops }, periodSeconds: 2, failureThreshold: 60 }
readinessProbe: { httpGet: { path: /readyz, port: ops }, periodSeconds: 5, timeoutSeconds: 5 }
livenessProbe: { httpGet: { path: /healthz, port: ops }, periodSeconds: 15, timeoutSeconds: 5, failureThreshold: 4 }
{{- end }}

{{/* A JSON list of the variables that come from the user's own Secrets, and of extraEnv. */}}
{{- define "safelight.env" -}}
{{- $env := list }}
{{- range list
  (list "postgresql" "SAFELIGHT_DATABASE_URL" "urlKey")
  (list "postgresql" "SAFELIGHT_DATABASE_LISTEN_URL" "listenUrlKey")
  (list "valkey" "SAFELIGHT_VALKEY_URL" "urlKey")
  (list "minio" "SAFELIGHT_S3_ACCESS_KEY" "accessKeyKey")
  (list "minio" "SAFELIGHT_S3_SECRET_KEY" "secretKeyKey")
  (list "milvus" "SAFELIGHT_MILVUS_TOKEN" "tokenKey")
  (list "clamav" "SAFELIGHT_CLAMD_URL" "urlKey") }}
{{- $service := index $.Values (index . 0) }}
{{- if and (not $service.enabled) $service.external.existingSecret (index $service.external (index . 2)) }}
{{- $source := dict "name" $service.external.existingSecret "key" (index $service.external (index . 2)) }}
{{- $env = append $env (dict "name" (index . 1) "valueFrom" (dict "secretKeyRef" $source)) }}
{{- end }}
{{- end }}
{{- range list
  (list "postgresql" "SAFELIGHT_DATABASE_PASSWORD")
  (list "valkey" "SAFELIGHT_VALKEY_PASSWORD")
  (list "minio" "SAFELIGHT_S3_SECRET_KEY")
  (list "seaweedfs" "SAFELIGHT_S3_SECRET_KEY")
  (list "milvus" "MILVUS_PASSWORD") }}
{{- $service := index $.Values (index . 0) }}
{{- if and $service.enabled $service.existingSecret }}
{{- $env = append $env (include "safelight.password" (list $ (index . 1) (index . 0)) | fromYaml) }}
{{- end }}
{{- end }}
{{- if and .Values.milvus.enabled .Values.milvus.existingSecret }}
{{- $env = append $env (dict "name" "SAFELIGHT_MILVUS_TOKEN" "value" "root:$(MILVUS_PASSWORD)") }}
{{- end }}
{{- with include "safelight.caVariable" . }}{{ $env = append $env (fromJson .) }}{{ end }}
{{- with .Values.generation }}{{ if .existingSecret }}
{{- $env = append $env (dict "name" "SAFELIGHT_GENERATION_KEY" "valueFrom" (dict "secretKeyRef" (dict "name" .existingSecret "key" .secretKey))) }}
{{- end }}{{ end }}
{{- concat $env .Values.extraEnv | default list | toJson }}
{{- end }}

{{/* Changes when the connection Secret does, so that pods restart with it. Generated passwords never change. */}}
{{- define "safelight.checksum" -}}
{{- $v := .Values }}
{{- $parts := list $v.settings $v.generation $v.urls (omit $v.ingress "annotations" "className") (omit $v.gateway "parentRefs") $v.modelCache.mirror }}
{{- range list $v.postgresql $v.valkey $v.minio $v.seaweedfs $v.milvus $v.clamav }}{{ $parts = append $parts (pick . "enabled" "external" "existingSecret") }}{{ end }}
{{- toJson $parts | sha256sum }}
{{- end }}
