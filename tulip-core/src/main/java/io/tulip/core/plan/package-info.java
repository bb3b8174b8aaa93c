/**
 * The plan: which IDs feed which column, through which conversions. It is worked out once for a
 * reader's view and a writer's history, and serves bare rows and files alike.
 *
 * <h2>A worked example</h2>
 *
 * <p>Version 2 of this history widened {@code status}, and version 3 renamed it and made it text:
 *
 * <pre>
 * views v3 {
 *   1: url string,
 *   2: status int until 2,
 *   3: status bigint since 2 until 3 from 2,
 *   4: code string since 3 from 3
 * }
 * </pre>
 *
 * <p>A reader of version 3 wants two {@link io.tulip.core.plan.Column}s. For {@code code}, the
 * {@code Planner} starts at field 4, and asks the struct's {@code Scope} for its relatives: the
 * fields that {@code from} links it to, in either direction. That gives fields 4, 3 and 2, each as
 * a {@code LinkStep} that remembers how it was reached. A {@code Route} walks those steps back to
 * field 4 and lists the conversions on the way. Each relative becomes a {@link
 * io.tulip.core.plan.Source}:
 *
 * <pre>
 * url    ID 1, string
 * code   ID 4, string
 *        ID 3, bigint, then to string
 *        ID 2, int, then to bigint, then to string
 * </pre>
 *
 * <p>When a batch is read, a {@code Feed} takes each source's vector through its conversions, and a
 * {@link io.tulip.core.plan.Resolver} gives each row the value of the first source that it has. A
 * row of version 1 holds 200 under ID 2, and so shows {@code '200'}.
 *
 * <p>Two things add to this. A struct has its own IDs, so its fields are planned in the same way,
 * once for each of the struct's sources. And where the reader or the file has no history, there is
 * no link to follow, so a {@code NameMatch} finds the file's field by its name.
 */
@NullMarked
@Internal
package io.tulip.core.plan;

import io.tulip.core.Internal;
import org.jspecify.annotations.NullMarked;
