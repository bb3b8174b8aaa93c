package io.tulip.benchmarks.logging;

import io.tulip.benchmarks.generated.RequestsRow;
import io.tulip.core.wire.WireBuffer;
import io.tulip.logger.Codec;
import io.tulip.logger.bind.Records;

/** A record that is bound to a Tulip history. */
final class RecordTrip implements Library.RoundTrip {
  private static final Codec<Request> CODEC = Records.bind(Request.class, RequestsRow.HISTORY);

  private final WireBuffer bytes = WireBuffer.forRow();

  @Override
  public void run(Request request, Tally tally) {
    bytes.clear();
    CODEC.encode(request.copy(), bytes);
    CODEC.decode(bytes.array(), 0, bytes.size()).addTo(tally);
  }
}
