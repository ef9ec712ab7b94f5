package dev.tributary.operators.group;

import static java.util.Objects.requireNonNull;

import dev.tributary.state.row.Entity;
import dev.tributary.state.row.Group;
import dev.tributary.state.row.Member;
import dev.tributary.state.row.RowId;
import dev.tributary.state.serializer.Json;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A <em>crowd</em> is more rows of one source table, or of one of its files, than could plausibly be one entity. What they
 * share is then no identity, as when a clinic enters its own telephone number for patients who have none. So each row that
 * has the value, in any source, is an entity by itself for as long as the crowd lasts.
 */
public final class Crowds {
    private Crowds() {}

    /** Counts a member in or, with -1, out. */
    public static void count(Map<String, Entity.Share> shares, Member member, int change) {
        Member.Content content = member.content();
        int most = content == null || content.ranking() == null
                ? 0
                : content.ranking().mostRows();
        if (content != null && most > 0) {
            shares.merge(
                    share(member),
                    new Entity.Share(change, most),
                    (old, added) -> old.rows() + change == 0
                            ? null
                            : new Entity.Share(old.rows() + change, change > 0 ? most : old.most()));
        }
    }

    /** Names the source table, or the file, among whose rows a member counts. */
    public static String share(Member member) {
        return member.id().source()
                + '\0'
                + Objects.toString(requireNonNull(member.content()).file(), "");
    }

    public static boolean formed(Map<String, Entity.Share> shares) {
        return shares.values().stream().anyMatch(share -> share.rows() > share.most());
    }

    /** The entity of a row that has a crowd's value. Its key is a JSON array, which the publisher takes apart again. */
    public static RowId apart(Group group, RowId row) {
        return new RowId(RowId.SINGLE + group.table(), Json.write(List.of(row.source(), row.key(), group.key())));
    }
}
