{{/*
A bundled service: one pod, a volume that outlives the release, and a Service.
Takes a dict of root, name, user, port, dataPath, container (its YAML), and optionally writable, startupChecks and volumes: each
as {name, path, source}.
*/}}
{{- define "safelight.store" -}}
{{- $id := list .root .name }}
{{- $values := index .root.Values .name }}
apiVersion: v1
kind: Service
metadata: {{- include "safelight.metadata" $id | nindent 2 }}
spec:
  selector: {{- include "safelight.selector" $id | nindent 4 }}
  ports:
    - { name: service, port: {{ .port }}, targetPort: service }
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {{- include "safelight.metadata" $id | nindent 2 }}
spec:
  serviceName: {{ include "safelight.name" $id }}
  replicas: 1
  selector:
    matchLabels: {{- include "safelight.selector" $id | nindent 6 }}
  template:
    metadata:
      labels: {{- include "safelight.selector" $id | nindent 8 }}
    spec:
      automountServiceAccountToken: false
      imagePullSecrets: {{ toJson .root.Values.image.pullSecrets }}
      nodeSelector: {{ toJson ($values.nodeSelector | default dict) }}
      tolerations: {{ toJson ($values.tolerations | default list) }}
      {{- include "safelight.podSecurity" (list .root .user) | nindent 6 }}
      containers:
        - name: {{ .name }}
          image: {{ $values.image | quote }}
          resources: {{ toJson $values.resources }}
          ports:
            - { name: service, containerPort: {{ .port }} }
          volumeMounts:
            - { name: data, mountPath: {{ .dataPath }} }
            - { name: tmp, mountPath: /tmp }
            {{- range .volumes }}
            - { name: {{ .name }}, mountPath: {{ .path }} }
            {{- end }}
          startupProbe: { tcpSocket: { port: service }, periodSeconds: 2, failureThreshold: {{ .startupChecks | default 450 }} }
          livenessProbe: { tcpSocket: { port: service }, periodSeconds: 20, failureThreshold: 6 }
          {{- include "safelight.containerSecurity" (not .writable) | nindent 10 }}
          {{- include .container .root | nindent 10 }}
      volumes:
        - { name: tmp, emptyDir: { sizeLimit: 10Gi } }
        {{- range .volumes }}
        - {{ merge (dict "name" .name) .source | toJson }}
        {{- end }}
  volumeClaimTemplates:
    - metadata: { name: data }
      spec:
        accessModes: [ReadWriteOnce]
        {{- with $values.storage.storageClass }}
        storageClassName: {{ . | quote }}
        {{- end }}
        resources:
          requests: { storage: {{ include "safelight.claimSize" $id | quote }} }
{{- end }}

{{/* A StatefulSet's claim template cannot change, so it keeps its first size, and the claim itself is grown. Takes (list $ service). */}}
{{- define "safelight.claimSize" -}}
{{- $namespace := (index . 0).Release.Namespace }}
{{- $wanted := (index (index . 0).Values (index . 1)).storage.size }}
{{- $name := include "safelight.name" . }}
{{- with lookup "apps/v1" "StatefulSet" $namespace $name }}
{{- $first := (first .spec.volumeClaimTemplates).spec.resources.requests.storage }}
{{- $claim := printf "data-%s-0" $name }}
{{- $present := dig "spec" "resources" "requests" "storage" $first (lookup "v1" "PersistentVolumeClaim" $namespace $claim) }}
{{- if lt (include "safelight.bytes" $present | float64) (include "safelight.bytes" $wanted | float64) }}
{{- fail (printf `Grow the volume first: kubectl -n %s patch pvc %s -p '{"spec":{"resources":{"requests":{"storage":"%s"}}}}'` $namespace $claim $wanted) }}
{{- end }}
{{- $first }}
{{- else }}{{ $wanted }}{{ end }}
{{- end }}

{{/* The API server respells a quantity, as 1024Gi to 1Ti, so sizes are compared as numbers. */}}
{{- define "safelight.bytes" -}}
{{- $units := dict "k" 1e3 "M" 1e6 "G" 1e9 "T" 1e12 "Ki" 1024 "Mi" 1048576 "Gi" 1073741824 "Ti" 1099511627776 }}
{{- mulf (regexFind "^[0-9.]+" .) (get $units (regexFind "[a-zA-Z]*$" .) | default 1) }}
{{- end }}

{{/* A variable that holds a bundled service's password. Takes (list $ variable service). */}}
{{- define "safelight.password" -}}
{{- $service := index (index . 0).Values (index . 2) }}
{{- $secret := $service.existingSecret | default (include "safelight.name" (list (index . 0) "passwords")) -}}
{ name: {{ index . 1 }}, valueFrom: { secretKeyRef: { name: {{ $secret | quote }}, key: {{ ternary $service.passwordKey (index . 2) (ne $service.existingSecret "") | quote }} } } }
{{- end }}
