{{- with .Values.ingress }}
{{- if .enabled }}
{{- $routes := include "safelight.routes" (list $ "ingress") | fromJsonArray }}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- include "safelight.metadata" (list $ "ingress") | nindent 2 }}
  annotations: {{ toJson .annotations }}
spec:
  {{- with .className }}
  ingressClassName: {{ . }}
  {{- end }}
  {{- with .tlsSecretName }}
  tls:
    - secretName: {{ . }}
      hosts:
        {{- range $routes }}
        - {{ .host | quote }}
        {{- end }}
  {{- end }}
  rules:
    {{- range $routes }}
    - host: {{ .host | quote }}
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service: { name: {{ .service }}, port: { name: {{ .portName }} } }
    {{- end }}
{{- end }}
{{- end }}
