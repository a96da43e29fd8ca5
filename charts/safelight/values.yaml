image:
  repository: safelight
  # Default: the chart's appVersion. Pools with `device: cuda` use this tag with -cuda after it.
  tag: ""
  # The nodes that can run the image, such as amd64. A released chart sets this. Empty is any node.
  architecture: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

# Any SAFELIGHT_* or HF_* variable, for the API and every pool.
settings: {}
# Further variables in Kubernetes's own form, such as one from a Secret.
extraEnv: []
# Volumes for the API and every pool, and where they are mounted, in Kubernetes's own form.
extraVolumes: []
extraVolumeMounts: []

# Certificates that every program trusts beside the public ones, from a ConfigMap or a Secret. They are mounted at
# /etc/safelight/ca/ca.crt.
privateCa: { configMap: "", secret: "", key: ca.crt }

# The account of the API and the pools. It has no access to Kubernetes: annotate it to give them a cloud identity.
serviceAccount:
  create: true
  # Default: the release's name, with -programs after it.
  name: ""
  annotations: {}

# The addresses by which clients reach the API, the edge and the object store. By default they follow the ingress, or
# else suit the port-forwards in the release notes. Without a storage address, links to files go through the API.
urls:
  api: ""
  cdn: ""
  storage: ""

ingress:
  enabled: false
  className: ""
  apiHost: ""
  cdnHost: ""
  # Optional. Exposes the bundled store, so that direct uploads bypass the API.
  storageHost: ""
  tlsSecretName: ""
  # These lift ingress-nginx's 1 MB limit, 60 s time-outs and buffering. Traefik ignores them.
  annotations:
    nginx.ingress.kubernetes.io/proxy-body-size: "0"
    nginx.ingress.kubernetes.io/proxy-request-buffering: "off"
    nginx.ingress.kubernetes.io/proxy-buffering: "off"
    nginx.ingress.kubernetes.io/proxy-read-timeout: "3600"
    nginx.ingress.kubernetes.io/proxy-send-timeout: "3600"

# Gateway API routes, in place of an ingress.
gateway:
  enabled: false
  # Such as [{ name: public, namespace: gateways }].
  parentRefs: []
  apiHost: ""
  cdnHost: ""
  storageHost: ""
  # What the Gateway's listener speaks.
  scheme: https

api:
  replicas: 2
  tmpSizeLimit: 1Gi
  resources:
    requests: { cpu: 100m, memory: 256Mi, ephemeral-storage: 1Gi }
    limits: { memory: 1Gi }
  nodeSelector: {}
  tolerations: []
  affinity: {}

operator:
  replicas: 1
  # The operator reads only the Secrets that it is told of. Name those of pipelines that you create yourself.
  extraSecrets: []
  resources:
    requests: { cpu: 50m, memory: 192Mi }
    limits: { memory: 512Mi }
  nodeSelector: {}
  tolerations: []
  affinity: {}

# The MediaPipeline. `kubectl explain mp.spec` describes the fields; set a pool to null to drop it. A pod runs as
# many threads as it has cores in its CPU limit, or else in its request.
pipeline:
  enabled: true
  name: main
  paused: false
  gpu: {}
  pools:
    core:
      minReplicas: 1
      maxReplicas: 4
      concurrency: 4
      targetDrainSeconds: 20
      resources:
        requests: { cpu: 500m, memory: 2Gi }
        limits: { memory: 4Gi }
    render:
      minReplicas: 1
      maxReplicas: 4
      concurrency: 4
      terminationGraceSeconds: 45
      resources:
        requests: { cpu: 500m, memory: 512Mi }
        limits: { memory: 2Gi }
    embedding:
      queues: [embedding, analysis]
      minReplicas: 0
      maxReplicas: 4
      concurrency: 8
      device: cpu
      resources:
        requests: { cpu: "2", memory: 3Gi }
        limits: { memory: 8Gi }
    # A pool of its own, because the default model takes up to 12 GB for one picture.
    cutout:
      queues: [cutout]
      minReplicas: 0
      maxReplicas: 2
      concurrency: 2
      device: cpu
      resources:
        requests: { cpu: "1", memory: 8Gi }
        limits: { memory: 14Gi }
    face:
      minReplicas: 0
      maxReplicas: 4
      concurrency: 4
      device: cpu
      resources:
        requests: { cpu: "1", memory: 1Gi }
        limits: { memory: 2Gi }
    generation:
      minReplicas: 0
      maxReplicas: 2
      concurrency: 2
      targetDrainSeconds: 10
      terminationGraceSeconds: 240
      resources:
        requests: { cpu: 250m, memory: 512Mi }
        limits: { memory: 3Gi }
    hls:
      minReplicas: 0
      maxReplicas: 4
      concurrency: 1
      targetDrainSeconds: 300
      terminationGraceSeconds: 3600
      tmpSizeLimit: 100Gi
      resources:
        requests: { cpu: "2", memory: 1Gi }
        limits: { memory: 4Gi }

# A CronJob that backs up the database and the files, and a template for the Job that restores them.
backup:
  # A PersistentVolumeClaim of yours. Without one, no backups are made.
  claim: ""
  schedule: "17 3 * * *"
  suspend: false
  # Each is a full copy, and the oldest goes only when a new one is whole. So the volume needs room for one more.
  keep: 3
  # The backup that is restored, such as 2027-01-31T031700Z. Default: the newest.
  restoreFrom: ""
  resources:
    requests: { cpu: 250m, memory: 512Mi }
    limits: { memory: 1Gi }
  nodeSelector: {}
  tolerations: []
  affinity: {}

# A Secret with the admin key, which makes organizations and their keys through /v1/admin. Without one, those routes answer 404.
admin:
  existingSecret: ""
  secretKey: adminKey

# A server of the OpenAI Images protocol, up to /v1. Without one, generative requests answer 503.
generation:
  url: ""
  model: ""
  # Another model for a tier: lite, standard or 4k.
  models: {}
  # The sizes that it takes, such as [512x512], or [any]. Default: OpenAI's.
  sizes: []
  # A Secret with its API key.
  existingSecret: ""
  secretKey: apiKey

modelCache:
  # The first pod copies each model from the hub to the object store, and later pods fetch it from there.
  mirror: true
  # A volume saves each pod that fetch. On more than one node it must be ReadWriteMany.
  persistence:
    enabled: false
    existingClaim: ""
    size: 10Gi
    storageClass: ""
    accessModes: [ReadWriteMany]

# Each service is bundled as a single pod. For your own, set `enabled: false`, and give `external.url` or an
# `external.existingSecret` that holds the URL under `external.urlKey`.
#
# A bundled service gets a random password, unless `existingSecret` names a Secret that holds one under `passwordKey`.
# Argo CD, and other tools that only render the chart, need that: they would make a new password at each sync.
postgresql:
  enabled: true
  image: postgres:18
  existingSecret: ""
  passwordKey: postgresql
  # /dev/shm, which parallel queries use. It counts towards the memory limit.
  sharedMemory: 512Mi
  storage: { size: 20Gi, storageClass: "" }
  resources:
    requests: { cpu: 250m, memory: 512Mi }
    limits: { memory: 2Gi }
  # Behind a pooler in transaction mode, also give the server's own address, as `listenUrl` or under `listenUrlKey`.
  external: { url: "", existingSecret: "", urlKey: url, listenUrl: "", listenUrlKey: "" }

valkey:
  enabled: true
  image: valkey/valkey:9
  existingSecret: ""
  passwordKey: valkey
  storage: { size: 2Gi, storageClass: "" }
  resources:
    requests: { cpu: 50m, memory: 128Mi }
    limits: { memory: 1Gi }
  external: { url: "", existingSecret: "", urlKey: url }

minio:
  enabled: true
  # Silo is the maintained fork of MinIO, whose own images are withdrawn. It opens MinIO's volumes as they are.
  image: pgsty/silo:RELEASE.2026-11-12T00-00-00Z
  existingSecret: ""
  passwordKey: minio
  storage: { size: 100Gi, storageClass: "" }
  resources:
    requests: { cpu: 100m, memory: 512Mi }
    limits: { memory: 2Gi }
  # Any S3 store. It needs the URL, and either a Secret with the two keys or `workloadIdentity`.
  external:
    url: ""
    # Use the AWS identity of `serviceAccount`: IRSA or EKS Pod Identity.
    workloadIdentity: false
    existingSecret: ""
    accessKeyKey: accessKey
    secretKeyKey: secretKey
    bucket: safelight
    region: us-east-1

# Another bundled object store, for a new installation. Set `minio.enabled` to false with it.
seaweedfs:
  enabled: false
  image: chrislusf/seaweedfs:4.48
  existingSecret: ""
  passwordKey: seaweedfs
  storage: { size: 100Gi, storageClass: "" }
  resources:
    requests: { cpu: 100m, memory: 512Mi }
    limits: { memory: 2Gi }

milvus:
  enabled: true
  # Images before 3.0 run only as root.
  image: milvusdb/milvus:v3.0.5
  # Milvus reads its password once, when its volume is new.
  existingSecret: ""
  passwordKey: milvus
  storage: { size: 20Gi, storageClass: "" }
  resources:
    requests: { cpu: 250m, memory: 1Gi }
    limits: { memory: 8Gi }
  # The Secret is optional here, and holds the token.
  external: { url: "", existingSecret: "", tokenKey: token }

# With `enabled: false` and no URL (tcp://host:3310), uploads are not scanned.
clamav:
  enabled: true
  image: clamav/clamav-debian:1.4
  storage: { size: 2Gi, storageClass: "" }
  resources:
    requests: { cpu: 100m, memory: 1536Mi }
    limits: { memory: 4Gi }
  # A larger file is reported as too large to scan, never as clean.
  maxFileSize: 1024M
  # It starts from the signatures in its image, and updates them four times a day.
  signatures:
    # A private mirror, such as http://clamav-mirror.tools, in place of ClamAV's own servers.
    mirror: ""
    # A volume of signatures that you keep up to date yourself. Nothing is then downloaded.
    existingClaim: ""
  external: { url: "", existingSecret: "", urlKey: url }

networkPolicy:
  enabled: true
  # Who may scrape the metrics ports.
  monitoringFrom:
    - namespaceSelector: {}

monitoring:
  # These two are created only where the Prometheus operator's resources exist.
  podMonitor: true
  alerts: true
  # Labels by which your Prometheus selects them.
  labels: {}
  # A ConfigMap for Grafana's dashboard sidecar.
  dashboards: true
  dashboardLabels:
    grafana_dashboard: "1"
