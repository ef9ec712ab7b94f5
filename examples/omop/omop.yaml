# Synthea's CSV export into the OMOP Common Data Model 5.4. The rows and the codes in code_map.csv are invented.
# One condition names a patient who is missing, and waits in quarantine.
#   ./tributary plan examples/omop/omop.yaml
#   ./tributary run examples/omop/omop.yaml --once
#   ./tributary sql examples/omop/omop.yaml "select person_id, condition_concept_id from condition_occurrence"
name: omop
model: [omop.sql]

sources:
  - {name: vocab, type: files, path: code_map.csv}
  - name: synthea
    type: files
    path: input/*.csv
    # Each view has the names of a table of the model, and so fills it. Ids are still Synthea's.
    views:
      person:
        key: [person_id]
        sql: |
          select id as person_id, id as person_source_value,
            case gender when 'M' then 8507 when 'F' then 8532 else 0 end as gender_concept_id,
            year(birthdate) as year_of_birth, month(birthdate) as month_of_birth, dayofmonth(birthdate) as day_of_birth,
            birthdate as birth_datetime,
            case race when 'white' then 8527 when 'black' then 8516 when 'asian' then 8515 else 0 end as race_concept_id,
            case ethnicity when 'hispanic' then 38003563 when 'nonhispanic' then 38003564 else 0 end as ethnicity_concept_id,
            gender as gender_source_value, race as race_source_value, ethnicity as ethnicity_source_value,
            0 as gender_source_concept_id, 0 as race_source_concept_id, 0 as ethnicity_source_concept_id
          from patients
      visit_occurrence:
        key: [visit_occurrence_id]
        sql: |
          select id as visit_occurrence_id, id as visit_source_value, patient as person_id, 32827 as visit_type_concept_id,
            case when encounterclass = 'inpatient' then 9201 when encounterclass = 'emergency' then 9203
              when encounterclass in ('ambulatory', 'outpatient', 'urgentcare', 'wellness') then 9202 else 0 end as visit_concept_id,
            cast(`start` as date) as visit_start_date, cast(`start` as timestamp) as visit_start_datetime,
            cast(`stop` as date) as visit_end_date, cast(`stop` as timestamp) as visit_end_datetime
          from encounters
      condition_occurrence:
        sql: |
          select c.patient as person_id, c.encounter as visit_occurrence_id, 32827 as condition_type_concept_id,
            m.target_concept_id as condition_concept_id, m.source_concept_id as condition_source_concept_id,
            m.source_code as condition_source_value, c.`start` as condition_start_date, c.`stop` as condition_end_date
          from conditions c
          join vocab.code_map m on m.source_code = cast(c.code as string) and m.target_domain_id = 'Condition'
      drug_exposure:
        sql: |
          select d.patient as person_id, d.encounter as visit_occurrence_id, d.kind as drug_type_concept_id,
            m.target_concept_id as drug_concept_id, m.source_concept_id as drug_source_concept_id, d.code as drug_source_value,
            cast(d.began as date) as drug_exposure_start_date, cast(coalesce(d.ended, d.began) as date) as drug_exposure_end_date,
            cast(d.ended as date) as verbatim_end_date
          from (
            select patient, encounter, 'RxNorm' as vocabulary, cast(code as string) as code, 32838 as kind, `start` as began, `stop` as ended
            from medications
            union all select patient, encounter, 'CVX', cast(code as string), 32827, `date`, `date` from immunizations
          ) d
          join vocab.code_map m on m.source_code = d.code and m.source_vocabulary_id = d.vocabulary and m.target_domain_id = 'Drug'

tables:
  person: {columns: {person_id: {generate: true}}}
  visit_occurrence: {columns: {visit_occurrence_id: {generate: true}}}
  condition_occurrence: {columns: {condition_occurrence_id: {generate: true}}}
  drug_exposure: {columns: {drug_exposure_id: {generate: true}}}
