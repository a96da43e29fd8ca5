{{/* Takes (list $ component). */}}
{{- define "safelight.name" -}}
{{- printf "%s-%s" ((index . 0).Release.Name | trunc 40 | trimSuffix "-") (index . 1) -}}
{{- end }}

{{- define "safelight.selector" -}}
app.kubernetes.io/name: safelight
app.kubernetes.io/instance: {{ (index . 0).Release.Name }}
app.kubernetes.io/component: {{ index . 1 }}
{{- end }}

{{- define "safelight.metadata" -}}
name: {{ include "safelight.name" . }}
labels:
  {{- include "safelight.selector" . | nindent 2 }}
  app.kubernetes.io/managed-by: {{ (index . 0).Release.Service }}
{{- end }}

{{- define "safelight.image" -}}
{{ .Values.image.repository }}:{{ .Values.image.tag | default .Chart.AppVersion }}
{{- end }}

{{/* The Service that the operator makes for the pool that runs the edge. */}}
{{- define "safelight.edgeService" -}}
{{- $pool := "render" }}
{{- range $name, $spec := .Values.pipeline.pools }}
{{- if and $spec (has "render" ($spec.queues | default list)) }}{{ $pool = $name }}{{ end }}
{{- end }}
{{- printf "%s-%s" .Values.pipeline.name $pool }}
{{- end }}

{{- define "safelight.serviceAccount" -}}
{{- with .Values.serviceAccount }}
{{- .name | default (ternary (include "safelight.name" (list $ "programs")) "default" .create) }}
{{- end }}
{{- end }}

{{/* Which object store is bundled, if one is. */}}
{{- define "safelight.objectStore" -}}
{{- if and .Values.minio.enabled .Values.seaweedfs.enabled }}{{ fail "seaweedfs.enabled is set: also set minio.enabled to false" }}{{ end }}
{{- if .Values.minio.enabled }}minio{{ else if .Values.seaweedfs.enabled }}seaweedfs{{ end }}
{{- end }}

{{/* A public address. Takes (list $ name fallback), where the name is api, cdn or storage. */}}
{{- define "safelight.url" -}}
{{- $v := (index . 0).Values }}
{{- $host := printf "%sHost" (index . 1) }}
{{- if index $v.urls (index . 1) }}{{ index $v.urls (index . 1) }}
{{- else if and $v.ingress.enabled (index $v.ingress $host) }}{{ ternary "https" "http" (ne $v.ingress.tlsSecretName "") }}://{{ index $v.ingress $host }}
{{- else if and $v.gateway.enabled (index $v.gateway $host) }}{{ $v.gateway.scheme }}://{{ index $v.gateway $host }}
{{- else }}{{ index . 2 }}
{{- end }}
{{- end }}

{{- define "safelight.baseUrl" -}}
{{ include "safelight.url" (list . "api" "http://127.0.0.1:8080") }}
{{- end }}

{{/* A JSON list of each public host with its Service. Takes (list $ kind), where the kind is ingress or gateway. */}}
{{- define "safelight.routes" -}}
{{- $root := index . 0 }}
{{- $kind := index . 1 }}
{{- $hosts := index $root.Values $kind }}
{{- $routes := list
  (dict "name" "api" "host" (required (printf "%s.apiHost is needed" $kind) $hosts.apiHost) "service" (include "safelight.name" (list $root "api")) "portName" "http" "port" 80)
  (dict "name" "cdn" "host" (required (printf "%s.cdnHost is needed" $kind) $hosts.cdnHost) "service" (include "safelight.edgeService" $root) "portName" "http" "port" 80) }}
{{- if eq $hosts.apiHost $hosts.cdnHost }}{{ fail (printf "%s.apiHost and %s.cdnHost must differ" $kind $kind) }}{{ end }}
{{- $store := include "safelight.objectStore" $root }}
{{- if and $hosts.storageHost $store }}
{{- $routes = append $routes (dict "name" "storage" "host" $hosts.storageHost "service" (include "safelight.name" (list $root $store)) "portName" "service" "port" 9000) }}
{{- end }}
{{- toJson $routes }}
{{- end }}
