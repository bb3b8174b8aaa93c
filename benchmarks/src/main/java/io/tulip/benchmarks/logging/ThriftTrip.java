package io.tulip.benchmarks.logging;

import io.tulip.benchmarks.generated.ThriftGeo;
import io.tulip.benchmarks.generated.ThriftRequest;
import org.apache.thrift.TConfiguration;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TCompactProtocol;
import org.apache.thrift.transport.AutoExpandingBufferWriteTransport;
import org.apache.thrift.transport.TMemoryInputTransport;

/** libthrift's compact protocol, over transports that neither lock nor copy. */
final class ThriftTrip implements Library.RoundTrip {
  private final ThriftRequest written = new ThriftRequest();
  private final ThriftGeo writtenGeo = new ThriftGeo();
  private final ThriftRequest read = new ThriftRequest();
  private final AutoExpandingBufferWriteTransport out;
  private final TMemoryInputTransport in;
  private final TCompactProtocol writer;
  private final TCompactProtocol reader;

  ThriftTrip() throws TException {
    out = new AutoExpandingBufferWriteTransport(new TConfiguration(), 4_096, 0);
    in = new TMemoryInputTransport(new byte[4_096]);
    writer = new TCompactProtocol(out);
    reader = new TCompactProtocol(in);
  }

  @Override
  public void run(Request request, Tally tally) throws TException {
    written.clear();
    written
        .setTsMillis(request.tsMillis())
        .setVisitorId(request.visitorId())
        .setMember(request.member())
        .setEvent(request.event())
        .setMethod(request.method())
        .setUrl(request.url())
        .setStatus(request.status())
        .setSize(request.size())
        .setLatencyMs(request.latencyMs())
        .setExperiments(request.experiments());
    if (request.price() != null) {
      written.setPrice(request.price());
    }
    Request.Geo geo = request.geo();
    if (geo != null) {
      written.setGeo(writtenGeo.setCountry(geo.country()).setLat(geo.lat()).setLon(geo.lon()));
    }
    out.reset();
    written.write(writer);
    in.reset(out.getBuf().array(), 0, out.getLength());
    read.clear();
    read.read(reader);
    add(read, tally);
  }

  @SuppressWarnings("NullAway") // Thrift marks every field nullable, but these are always set.
  private static void add(ThriftRequest row, Tally tally) {
    tally.add(row.tsMillis).add(row.visitorId).add(row.member).add(row.event).add(row.method);
    tally.add(row.url).add(row.status).add(row.size).add(row.latencyMs).add(row.experiments);
    if (row.isSetPrice()) {
      tally.addDouble(row.price);
    }
    if (row.geo != null) {
      tally.add(row.geo.country).addDouble(row.geo.lat).addDouble(row.geo.lon);
    }
  }
}
