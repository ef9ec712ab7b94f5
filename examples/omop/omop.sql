-- Four tables of the OMOP Common Data Model 5.4, with the standard's columns, types and keys. The foreign keys to tables that
-- are not here, such as concept and provider, are left out.

CREATE TABLE person (
    person_id                     integer PRIMARY KEY,
    gender_concept_id             integer NOT NULL,
    year_of_birth                 integer NOT NULL,
    month_of_birth                integer,
    day_of_birth                  integer,
    birth_datetime                timestamp,
    race_concept_id               integer NOT NULL,
    ethnicity_concept_id          integer NOT NULL,
    location_id                   integer,
    provider_id                   integer,
    care_site_id                  integer,
    person_source_value           varchar(50),
    gender_source_value           varchar(50),
    gender_source_concept_id      integer,
    race_source_value             varchar(50),
    race_source_concept_id        integer,
    ethnicity_source_value        varchar(50),
    ethnicity_source_concept_id   integer
);

CREATE TABLE visit_occurrence (
    visit_occurrence_id           integer PRIMARY KEY,
    person_id                     integer NOT NULL REFERENCES person,
    visit_concept_id              integer NOT NULL,
    visit_start_date              date NOT NULL,
    visit_start_datetime          timestamp,
    visit_end_date                date NOT NULL,
    visit_end_datetime            timestamp,
    visit_type_concept_id         integer NOT NULL,
    provider_id                   integer,
    care_site_id                  integer,
    visit_source_value            varchar(50),
    visit_source_concept_id       integer,
    admitted_from_concept_id      integer,
    admitted_from_source_value    varchar(50),
    discharged_to_concept_id      integer,
    discharged_to_source_value    varchar(50),
    preceding_visit_occurrence_id integer REFERENCES visit_occurrence
);

CREATE TABLE condition_occurrence (
    condition_occurrence_id       integer PRIMARY KEY,
    person_id                     integer NOT NULL REFERENCES person,
    condition_concept_id          integer NOT NULL,
    condition_start_date          date NOT NULL,
    condition_start_datetime      timestamp,
    condition_end_date            date,
    condition_end_datetime        timestamp,
    condition_type_concept_id     integer NOT NULL,
    condition_status_concept_id   integer,
    stop_reason                   varchar(20),
    provider_id                   integer,
    visit_occurrence_id           integer REFERENCES visit_occurrence,
    visit_detail_id               integer,
    condition_source_value        varchar(50),
    condition_source_concept_id   integer,
    condition_status_source_value varchar(50)
);

CREATE TABLE drug_exposure (
    drug_exposure_id              integer PRIMARY KEY,
    person_id                     integer NOT NULL REFERENCES person,
    drug_concept_id               integer NOT NULL,
    drug_exposure_start_date      date NOT NULL,
    drug_exposure_start_datetime  timestamp,
    drug_exposure_end_date        date NOT NULL,
    drug_exposure_end_datetime    timestamp,
    verbatim_end_date             date,
    drug_type_concept_id          integer NOT NULL,
    stop_reason                   varchar(20),
    refills                       integer,
    quantity                      numeric,
    days_supply                   integer,
    sig                           text,
    route_concept_id              integer,
    lot_number                    varchar(50),
    provider_id                   integer,
    visit_occurrence_id           integer REFERENCES visit_occurrence,
    visit_detail_id               integer,
    drug_source_value             varchar(50),
    drug_source_concept_id        integer,
    route_source_value            varchar(50),
    dose_unit_source_value        varchar(50)
);

COMMENT ON TABLE person IS 'One row for each patient';
COMMENT ON TABLE visit_occurrence IS 'An encounter of a patient with a provider';
COMMENT ON TABLE condition_occurrence IS 'A diagnosis, sign or symptom of a patient';
COMMENT ON TABLE drug_exposure IS 'A medication or vaccine that a patient was prescribed or given';
COMMENT ON COLUMN person.person_source_value IS 'The patient''s id in the source';
