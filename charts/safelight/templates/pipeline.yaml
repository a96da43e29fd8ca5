{{- $cache := .Values.modelCache.persistence }}
{{- if and $cache.enabled (not $cache.existingClaim) }}
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {{- include "safelight.metadata" (list . "models") | nindent 2 }}
spec:
  accessModes: {{ toJson $cache.accessModes }}
  {{- with $cache.storageClass }}
  storageClassName: {{ . | quote }}
  {{- end }}
  resources:
    requests: { storage: {{ $cache.size | quote }} }
{{- end }}
{{- if .Values.pipeline.enabled }}
---
apiVersion: safelight.dev/v1alpha1
kind: MediaPipeline
metadata:
  name: {{ .Values.pipeline.name }}
  labels: {{- include "safelight.selector" (list . "pipeline") | nindent 4 }}
spec:
  image: {{ include "safelight.image" . | quote }}
  imagePullPolicy: {{ .Values.image.pullPolicy }}
  imagePullSecrets: {{ toJson .Values.image.pullSecrets }}
  connectionSecret: {{ include "safelight.name" (list . "connections") }}
  paused: {{ .Values.pipeline.paused }}
  env: {{ include "safelight.env" . }}
  serviceAccountName: {{ include "safelight.serviceAccount" . }}
  {{- with include "safelight.storage" (list . "pipeline") | fromJson }}
  volumes: {{ toJson .volumes }}
  volumeMounts: {{ toJson .mounts }}
  {{- end }}
  podAnnotations:
    safelight.dev/settings: {{ include "safelight.checksum" . }}
  {{- if $cache.enabled }}
  modelCacheClaim: {{ $cache.existingClaim | default (include "safelight.name" (list . "models")) }}
  {{- end }}
  securityContext: {{ include "safelight.securityContext" (list . 1000) }}
  nodeSelector: {{ include "safelight.nodeSelector" (list . dict) }}
  gpu: {{ toJson .Values.pipeline.gpu }}
  pools:
    {{- range $name, $pool := .Values.pipeline.pools }}
    {{- if not (kindIs "invalid" $pool) }}
    {{ $name }}: {{ toJson $pool }}
    {{- end }}
    {{- end }}
{{- end }}
