package dev.tributary.operators.filter;

import java.io.IOException;
import java.io.Serializable;

/** Reads what a cascade needs of its source, on connections of its own. It travels to the cluster. */
public interface KeySource extends Serializable {
    /** By the foreign keys that the source has now. */
    Cascade cascade() throws IOException;

    /** Reads all of the cascade's parent tables. */
    KeySurvey.Result survey(Cascade cascade) throws IOException, InterruptedException;
}
