# Three hospitals keep patients and check-ups, each under its own names. Nothing here says which
# columns match: "tributary plan" shows what Tributary works out, and why.
# The demo keeps your edits, and applies them when it next starts.
name: hospitals
model: [model.sql]

sources:
  - name: north
    type: postgres
    # These people are made up, so their names need no mask. Without this line, Tributary would propose one.
    mask: {patients.first_name: keep, patients.last_name: keep, patients.birth_date: keep}
    url: @north@
    user: @user@
    password: @password@
  - name: south
    type: postgres
    mask: {person.given_name: keep, person.surname: keep, person.dob: keep}
    url: @south@
    user: @user@
    password: @password@
  - name: west
    type: files
    path: west/*/*.csv
    mask: {Admissions.First Name: keep, Admissions.Family Name: keep, Admissions.Date of Birth: keep}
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
    # Some people are patients of several hospitals, under other numbers and with slips in their names.
    link: true
