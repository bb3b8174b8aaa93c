package io.tulip.core.plan;

import io.tulip.core.schema.Type;
import java.util.List;

/**
 * Something that a reader sees: a field, a container's part, or a part of a timestamp.
 *
 * @param path how messages name it
 * @param sources where its values come from; of those that a row has, the first wins
 */
public record Column(String path, Type type, List<Source> sources) {}
