package dev.tributary.operators.source.files;

import dev.tributary.operators.source.SourceType;

/** {@code type: files}. */
public final class FilesSourceType extends SourceType {
    public FilesSourceType() {
        super("files", FilesSpec.KEYS, FilesSpec::read);
    }
}
