{{- $id := list . "api" }}
{{- $connections := include "safelight.name" (list . "connections") }}
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "safelight.metadata" $id | nindent 2 }}
spec:
  replicas: {{ .Values.api.replicas }}
  progressDeadlineSeconds: 1200
  selector:
    matchLabels: {{- include "safelight.selector" $id | nindent 6 }}
  template:
    metadata:
      labels: {{- include "safelight.selector" $id | nindent 8 }}
      annotations:
        safelight.dev/settings: {{ include "safelight.checksum" . }}
        kubectl.kubernetes.io/default-container: api
    spec:
      serviceAccountName: {{ include "safelight.serviceAccount" . }}
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 40
      {{- include "safelight.pod" $id | nindent 6 }}
      # Not a hook: on a first install, a hook would run before the bundled database exists. Replicas take turns.
      initContainers:
        - name: migrate
          args: [node, dist/apps/cli/main.js, migrate, --wait, "600"]
          envFrom: [{ secretRef: { name: {{ $connections }} } }]
          env: {{ include "safelight.env" . }}
          {{- include "safelight.container" $id | nindent 10 }}
      containers:
        - name: api
          args: [node, dist/apps/api/main.js]
          envFrom: [{ secretRef: { name: {{ $connections }} } }]
          env:
            {{- range include "safelight.env" . | fromJsonArray }}
            - {{ toJson . }}
            {{- end }}
            {{- with .Values.admin }}{{ if .existingSecret }}
            - name: SAFELIGHT_ADMIN_KEY
              valueFrom: { secretKeyRef: { name: {{ quote .existingSecret }}, key: {{ quote .secretKey }} } }
            {{- end }}{{ end }}
            - { name: SAFELIGHT_HOST, value: "::" }
            - { name: SAFELIGHT_OPS_PORT, value: "9464" }
          ports:
            - { name: http, containerPort: 8080 }
            - { name: ops, containerPort: 9464 }
          lifecycle: { preStop: { sleep: { seconds: 3 } } }
          {{- include "safelight.container" $id | nindent 10 }}
          {{- include "safelight.probes" . | nindent 10 }}
---
apiVersion: v1
kind: Service
metadata: {{- include "safelight.metadata" $id | nindent 2 }}
spec:
  selector: {{- include "safelight.selector" $id | nindent 4 }}
  ports:
    - { name: http, port: 80, targetPort: http }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {{- include "safelight.metadata" $id | nindent 2 }}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{- include "safelight.selector" $id | nindent 6 }}
