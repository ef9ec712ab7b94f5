apiVersion: flink.apache.org/v1beta1
kind: FlinkSessionJob
metadata:
  name: regional-health
spec:
  deploymentName: tributary
  job:
    jarURI: https://artifacts.example.org/tributary-job.jar
    args: [--yaml, the text of pipeline.yaml, --decisions, the text of pipeline.decisions.yaml]
    parallelism: 2
    upgradeMode: savepoint
