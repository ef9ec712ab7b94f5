package dev.tributary.operators.mask;

import com.google.common.base.Strings;
import dev.tributary.state.change.Change;
import dev.tributary.state.change.RowKey;
import dev.tributary.state.change.TableId;
import dev.tributary.state.mapping.TableProfile;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Brings what a rebuild takes over from the warehouse under the masks as they now are. What is masked alike stays as it is. */
public final class Remasker {
    /** The key of a row that has none, with the number of its copy. */
    private static final Pattern OF_CONTENT = Pattern.compile("([0-9a-f]{32})(#\\d+)?");

    private final SourceMasks masks;
    private final Coverage coverage;
    private final UnaryOperator<String> hasher;
    private final Map<TableId, SchemaMask> plans = new HashMap<>();

    public Remasker(SourceMasks masks) {
        this.masks = masks;
        this.coverage = new Coverage(masks);
        this.hasher = masks.key().hasher();
    }

    /** A profile of another source stays as it is. */
    public TableProfile remask(TableProfile profile) {
        return isOurs(profile.schema().table()) && !profile.schema().isView()
                ? new SchemaMask(profile.schema(), coverage, masks).apply(profile)
                : profile;
    }

    /** Takes an adoption's changes, which announce every table's one schema ahead of all its rows. */
    public Change remask(Change change) {
        if (change instanceof Change.Schema announced
                && isOurs(announced.schema().table())) {
            SchemaMask plan = new SchemaMask(announced.schema(), coverage, masks);
            plans.put(announced.schema().table(), plan);
            return plan.changes() ? Masker.sample(announced, plan) : change;
        }
        SchemaMask plan =
                change instanceof Change.OfRow row ? plans.get(row.table().whole()) : null;
        if (change instanceof Change.Upsert upsert && plan != null && plan.changes()) {
            return Masker.upsert(upsert, plan, plan.rehashesKeys() ? rehash(upsert.key()) : upsert.key());
        }
        if (change instanceof Change.Rejected rejected
                && isOurs(rejected.table())
                && coverage.touches(rejected.table().whole())
                && (plan == null || plan.changes())) {
            boolean rehash = plan != null
                    && (plan.rehashesKeys()
                            || (!plan.hidesKeys() && rejected.rule().equals(Change.Rejected.UNREADABLE)));
            return Masker.rejection(
                    rejected,
                    rehash ? rehash(rejected.key()) : rejected.key(),
                    Masker.WITHHELD,
                    "It was in quarantine before a rebuild. The reason is withheld, as it may quote a masked value.");
        }
        return change;
    }

    private RowKey rehash(RowKey key) {
        Matcher content = OF_CONTENT.matcher(key.text());
        return new RowKey(
                content.matches()
                        ? hasher.apply(content.group(1)) + Strings.nullToEmpty(content.group(2))
                        : hasher.apply(key.text()),
                false);
    }

    private boolean isOurs(TableId table) {
        return table.source().equals(masks.source());
    }
}
