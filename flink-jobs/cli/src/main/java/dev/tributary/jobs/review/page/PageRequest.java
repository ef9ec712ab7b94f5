package dev.tributary.jobs.review.page;

import com.google.common.base.Strings;
import com.google.common.collect.Maps;
import dev.tributary.jobs.review.Choice;
import dev.tributary.state.serializer.Json;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * The arguments of any of the page's calls. Each call reads those that it needs.
 *
 * @param codes by id, the code maps that have been edited
 * @param first with {@code second}, the handles of two rows
 * @param consent whether the person has agreed to what the warehouse would lose
 */
record PageRequest(
        List<String> ids,
        Map<String, Map<String, String>> codes,
        String why,
        String table,
        String words,
        int first,
        int second,
        boolean consent) {

    /** JSON may lack any of them. */
    PageRequest {
        ids = ids == null ? List.of() : List.copyOf(ids);
        codes = codes == null ? Map.of() : Map.copyOf(Maps.transformValues(codes, Map::copyOf));
        why = Strings.nullToEmpty(why).strip();
        table = Strings.nullToEmpty(table);
        words = Strings.nullToEmpty(words);
    }

    static PageRequest parse(String json) {
        try {
            if (json.stripLeading().startsWith("{")) {
                return Json.read(json, PageRequest.class);
            }
        } catch (UncheckedIOException e) {
            throw new BadRequest("The request is not as the page sends it.");
        }
        throw new BadRequest("The request is no JSON object.");
    }

    String id() {
        if (ids.size() != 1) {
            throw new BadRequest("This call takes one id.");
        }
        return ids.get(0);
    }

    List<Choice> choices(Function<String, Choice> choice) {
        return ids.stream().map(choice).toList();
    }

    List<Choice> acceptances() {
        return choices(id -> new Choice.Accept(id, codes.get(id)));
    }
}
