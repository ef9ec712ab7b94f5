# "tributary accept pipeline.yaml" and "reject" write here.
decisions: []
