-- A table that the warehouse is to have exactly like this.
CREATE TABLE lab_result (
    result_id integer PRIMARY KEY,
    patient_id integer NOT NULL,
    analyte text NOT NULL,
    mg_dl numeric(6, 1) NOT NULL
);
COMMENT ON COLUMN lab_result.mg_dl IS 'The concentration in mg/dL';
