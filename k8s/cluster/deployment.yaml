apiVersion: flink.apache.org/v1beta1
kind: FlinkDeployment
metadata:
  name: tributary
spec:
  image: tributary-flink:2.2.1
  flinkVersion: v2_2
  # In native mode, Flink would need the right to create pods, and so could mount any Secret.
  mode: standalone
  serviceAccount: tributary
  flinkConfiguration:
    taskmanager.numberOfTaskSlots: "2"
    # Flink's SQL planner stays in the JobManager once a pipeline has views.
    jobmanager.memory.jvm-metaspace.size: 512m
    high-availability.type: kubernetes
    high-availability.storageDir: file:///var/lib/tributary/ha
    execution.checkpointing.dir: file:///var/lib/tributary/checkpoints
    execution.checkpointing.savepoint-dir: file:///var/lib/tributary/savepoints
    # Either JobManager may get the request to run a jar that the other received.
    web.upload.dir: /var/lib/tributary/uploads
    metrics.reporter.prom.factory.class: org.apache.flink.metrics.prometheus.PrometheusReporterFactory
    metrics.reporter.prom.port: "9249"
  podTemplate:
    metadata:
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "9249"
  jobManager:
    replicas: 2
    resource: {cpu: 1, memory: 2048m}
  taskManager:
    replicas: 2
    resource: {cpu: 2, memory: 4096m}
