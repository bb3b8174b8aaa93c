package io.tulip.benchmarks.data;

import static io.tulip.benchmarks.data.Column.column;
import static io.tulip.benchmarks.data.Strings.choice;
import static io.tulip.benchmarks.data.Strings.eventKind;
import static io.tulip.benchmarks.data.Strings.numbered;
import static io.tulip.benchmarks.data.Strings.url;
import static io.tulip.benchmarks.data.Values.around;
import static io.tulip.benchmarks.data.Values.array;
import static io.tulip.benchmarks.data.Values.between;
import static io.tulip.benchmarks.data.Values.eventTime;
import static io.tulip.benchmarks.data.Values.flag;
import static io.tulip.benchmarks.data.Values.oneOf;
import static io.tulip.benchmarks.data.Values.price;
import static io.tulip.benchmarks.data.Values.randomId;
import static io.tulip.benchmarks.data.Values.struct;

import java.util.List;

/** The requests that a web server logs: the one shape that the logger race has classes for. */
public final class RequestLog extends Log {
  @Override
  public String name() {
    return "requests";
  }

  @Override
  public List<String> twoColumns() {
    return List.of("event", "status");
  }

  @Override
  List<Column> columns() {
    Values geo =
        struct(
            column("country", choice("US IN BR DE GB JP FR MX ID CA ES IT KR AU NL PL")),
            column("lat", between(-60, 70)),
            column("lon", between(-180, 180)));
    return List.of(
        column("ts", eventTime()),
        column("visitor_id", randomId()).perVisitor(),
        column("member", flag(40)).perVisitor(),
        column("event", eventKind()),
        column("method", choice("GET GET GET POST PUT")),
        column("url", url("/", 200_000)),
        column("status", oneOf(200, 200, 200, 200, 200, 304, 302, 404, 500)),
        column("size", around(9_000)),
        column("latency_ms", around(40)),
        column("price", price(35)).inPercent(30),
        column("geo", geo).inPercent(90).perVisitor(),
        column("experiments", array(5, numbered("exp-", 60))).inPercent(50).perVisitor());
  }
}
