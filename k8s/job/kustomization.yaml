apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: tributary
resources:
  - job.yaml
# The files' texts become the job's arguments, so the operator sees an edit as an upgrade.
configMapGenerator:
  - name: pipeline
    files: [pipeline.yaml, pipeline.decisions.yaml]
    options:
      annotations:
        config.kubernetes.io/local-config: "true"
replacements:
  - source: {kind: ConfigMap, name: pipeline, fieldPath: "data.[pipeline.yaml]"}
    targets:
      - select: {kind: FlinkSessionJob}
        fieldPaths: [spec.job.args.1]
  - source: {kind: ConfigMap, name: pipeline, fieldPath: "data.[pipeline.decisions.yaml]"}
    targets:
      - select: {kind: FlinkSessionJob}
        fieldPaths: [spec.job.args.3]
