package io.tulip.benchmarks.logging;

import io.tulip.benchmarks.generated.AvroGeo;
import io.tulip.benchmarks.generated.AvroRequest;
import java.io.IOException;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.apache.avro.specific.SpecificData;
import org.apache.avro.specific.SpecificDatumReader;
import org.apache.avro.specific.SpecificDatumWriter;
import org.apache.hadoop.hive.common.io.NonSyncByteArrayOutputStream;

/** Avro's generated classes, with their generated encoder and the fast reader. */
final class AvroTrip implements Library.RoundTrip {
  private final AvroRequest written = new AvroRequest();
  private final AvroGeo writtenGeo = new AvroGeo();
  private final AvroRequest read = new AvroRequest();
  private final NonSyncByteArrayOutputStream bytes = new NonSyncByteArrayOutputStream();
  private final BinaryEncoder encoder = EncoderFactory.get().binaryEncoder(bytes, null);
  private final BinaryDecoder decoder = DecoderFactory.get().binaryDecoder(new byte[0], null);
  private final SpecificDatumWriter<AvroRequest> writer;
  private final SpecificDatumReader<AvroRequest> reader;

  AvroTrip() {
    SpecificData model = written.getSpecificData();
    model.setCustomCoders(true);
    model.setFastReaderEnabled(true);
    writer = new SpecificDatumWriter<>(written.getSchema(), model);
    reader = new SpecificDatumReader<>(written.getSchema(), written.getSchema(), model);
  }

  @Override
  @SuppressWarnings("NullAway") // Avro's setters take null for an optional field.
  public void run(Request request, Tally tally) throws IOException {
    written.setTsMillis(request.tsMillis());
    written.setVisitorId(request.visitorId());
    written.setMember(request.member());
    written.setEvent(request.event());
    written.setMethod(request.method());
    written.setUrl(request.url());
    written.setStatus(request.status());
    written.setSize(request.size());
    written.setLatencyMs(request.latencyMs());
    written.setPrice(request.price());
    written.setExperiments(request.experiments());
    Request.Geo geo = request.geo();
    if (geo != null) {
      writtenGeo.setCountry(geo.country());
      writtenGeo.setLat(geo.lat());
      writtenGeo.setLon(geo.lon());
    }
    written.setGeo(geo == null ? null : writtenGeo);
    bytes.reset();
    writer.write(written, encoder);
    encoder.flush();
    add(
        reader.read(
            read,
            DecoderFactory.get().binaryDecoder(bytes.getData(), 0, bytes.getLength(), decoder)),
        tally);
  }

  private static void add(AvroRequest row, Tally tally) {
    tally.add(row.getTsMillis()).add(row.getVisitorId()).add(row.getMember());
    tally.add(row.getEvent()).add(row.getMethod()).add(row.getUrl());
    tally.add(row.getStatus()).add(row.getSize()).add(row.getLatencyMs()).add(row.getExperiments());
    if (row.getPrice() != null) {
      tally.addDouble(row.getPrice());
    }
    AvroGeo geo = row.getGeo();
    if (geo != null) {
      tally.add(geo.getCountry()).addDouble(geo.getLat()).addDouble(geo.getLon());
    }
  }
}
