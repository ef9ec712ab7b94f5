package dev.tributary.jobs.review;

import dev.tributary.jobs.decision.Ruling;
import dev.tributary.jobs.plan.Proposal;
import dev.tributary.state.mapping.Catalog;
import dev.tributary.state.mapping.TableProfile;
import java.util.List;
import java.util.Map;

/**
 * What awaits a decision, and what has had one.
 *
 * @param catalog the mapping under those decisions
 * @param profiles by their schemas' ids. They hold sampled values.
 */
public record Worklist(List<Proposal> open, List<Ruling> decided, Catalog catalog, Map<Long, TableProfile> profiles) {}
