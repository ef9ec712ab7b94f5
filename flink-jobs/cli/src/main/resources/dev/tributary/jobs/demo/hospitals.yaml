# Three hospitals keep patients and check-ups, each under its own names. Nothing here says which
# columns match: "tributary plan" shows what Tributary works out, and why.
# The demo keeps your edits, and applies them when it next starts.
name: hospitals
model: [model.sql]

sources:
  - name: north
    type: postgres
    url: @north@
    user: @user@
    password: @password@
  - name: south
    type: postgres
    url: @south@
    user: @user@
    password: @password@
  - name: west
    type: files
    path: west/*/*.csv
    views:
      # West's laboratory has a column for each test, in mmol/L. The model wants a row for each, in mg/dL.
      lab_result:
        key: [patient_id, analyte]
        sql: |
          select patient_no as patient_id, analyte,
                 cast(convert_unit(amount, 'mmol/L', 'mg/dL', analyte) as decimal(6, 1)) as mg_dl
          from (
            select patient_no, 'glucose' as analyte, glucose as amount from lab_panel
            union all select patient_no, 'cholesterol', cholesterol from lab_panel
          )

tables:
  lab_result:
    columns:
      result_id: {generate: true}

  # These two are beside the model, so each starts from one table. The other hospitals' tables join by themselves.
  checkups:
    from: [north.checkups]
    kind: fact
    time: checkup_date
    references: {patient_id: patients}
    rollups:
      pressure:
        by: [patients.city]
        levels: [month, year]
        measures: {checkups: count(*), systolic: avg(systolic_bp), highest: max(systolic_bp)}
    reduce: {keep: 0.9}
    cluster: {k: auto}

  patients:
    from: [north.patients]
    kind: dimension
    history: true
    # South writes sex as 1 and 2, and the others as M and F. Only a person can say which is which,
    # so it keeps a column of its own. To merge it, uncomment these lines.
    # columns:
    #   sex: {from: [south.person.gender], values: {south: {1: M, 2: F}}}
