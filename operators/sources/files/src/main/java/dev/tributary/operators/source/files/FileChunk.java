package dev.tributary.operators.source.files;

import dev.tributary.operators.source.feed.ChunkReader;
import dev.tributary.operators.source.feed.ScanSink;
import dev.tributary.state.Refusal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/**
 * A file on its way to another reader, which makes its own first pass over it.
 *
 * @param version as in {@link Version#text}
 * @param clues what all the files of its table prove
 * @param schemas those that the leader has announced for its sheets
 */
record FileChunk(String name, String version, Map<String, String> clues, List<Long> schemas) {
    static List<Long> schemasOf(List<TypedFile> sheets) {
        return sheets.stream().map(sheet -> sheet.schema().id()).toList();
    }

    /** If that fails, the leader tries it, and reports the cause. */
    ChunkReader.Outcome read(FilesSpec spec, ScanSink sink) throws InterruptedException {
        DataFile file = new Folder(spec).named(name);
        Evidence evidence = new Evidence();
        evidence.addAll(clues);
        BooleanSupplier unchanged =
                () -> Version.of(file.path()).map(Version::text).equals(Optional.of(version));
        try {
            List<TypedFile> sheets = new Reading(file, spec).settle(evidence);
            return schemasOf(sheets).equals(schemas) && TypedFile.sendAll(sheets, unchanged, sink)
                    ? ChunkReader.Outcome.READ
                    : ChunkReader.Outcome.OUTDATED;
        } catch (Refusal e) {
            return ChunkReader.Outcome.OUTDATED;
        }
    }
}
