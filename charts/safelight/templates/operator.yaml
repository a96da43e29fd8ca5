{{- $id := list . "operator" }}
{{- $name := include "safelight.name" $id }}
{{- $secrets := concat (list (include "safelight.name" (list . "connections")) .Values.valkey.existingSecret .Values.valkey.external.existingSecret) .Values.operator.extraSecrets }}
apiVersion: v1
kind: ServiceAccount
metadata: {{- include "safelight.metadata" $id | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {{- include "safelight.metadata" $id | nindent 2 }}
rules:
  - { apiGroups: [safelight.dev], resources: [mediapipelines], verbs: [list, watch] }
  - { apiGroups: [safelight.dev], resources: [mediapipelines/status], verbs: [patch] }
  - { apiGroups: [apps], resources: [deployments], verbs: [get, list, watch, create, patch, delete] }
  - { apiGroups: [""], resources: [services], verbs: [get, list, watch, create, patch, delete] }
  - { apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [get, list, watch, create, patch, delete] }
  # Patch is for the deletion cost, by which idle pods go first. Create is for a dry run, which finds the GPU's runtime class.
  - { apiGroups: [""], resources: [pods], verbs: [list, watch, patch, create] }
  - { apiGroups: [""], resources: [events], verbs: [create, list] }
  - { apiGroups: [""], resources: [secrets], verbs: [get], resourceNames: {{ compact $secrets | toJson }} }
  - { apiGroups: [coordination.k8s.io], resources: [leases], verbs: [create] }
  - { apiGroups: [coordination.k8s.io], resources: [leases], verbs: [get, update], resourceNames: [safelight-operator] }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {{- include "safelight.metadata" $id | nindent 2 }}
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: {{ $name }} }
subjects:
  - { kind: ServiceAccount, name: {{ $name }}, namespace: {{ .Release.Namespace | quote }} }
---
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "safelight.metadata" $id | nindent 2 }}
spec:
  replicas: {{ .Values.operator.replicas }}
  selector:
    matchLabels: {{- include "safelight.selector" $id | nindent 6 }}
  template:
    metadata:
      labels: {{- include "safelight.selector" $id | nindent 8 }}
    spec:
      serviceAccountName: {{ $name }}
      {{- include "safelight.pod" $id | nindent 6 }}
      containers:
        - name: operator
          args: [node, dist/operator/main.js]
          env:
            - { name: SAFELIGHT_HOST, value: "::" }
            {{- with include "safelight.caVariable" . }}
            - {{ . }}
            {{- end }}
            - { name: SAFELIGHT_OPS_PORT, value: "9464" }
            - { name: SAFELIGHT_NAMESPACE, valueFrom: { fieldRef: { fieldPath: metadata.namespace } } }
            - { name: SAFELIGHT_POD_NAME, valueFrom: { fieldRef: { fieldPath: metadata.name } } }
          ports:
            - { name: ops, containerPort: 9464 }
          {{- include "safelight.container" $id | nindent 10 }}
          {{- include "safelight.probes" . | nindent 10 }}
