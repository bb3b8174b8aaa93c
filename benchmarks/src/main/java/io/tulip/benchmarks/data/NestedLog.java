package io.tulip.benchmarks.data;

import static io.tulip.benchmarks.data.Column.column;
import static io.tulip.benchmarks.data.Event.Kind.ERROR;
import static io.tulip.benchmarks.data.Strings.choice;
import static io.tulip.benchmarks.data.Strings.eventKind;
import static io.tulip.benchmarks.data.Strings.numbered;
import static io.tulip.benchmarks.data.Strings.phrase;
import static io.tulip.benchmarks.data.Strings.url;
import static io.tulip.benchmarks.data.Strings.word;
import static io.tulip.benchmarks.data.Values.around;
import static io.tulip.benchmarks.data.Values.array;
import static io.tulip.benchmarks.data.Values.between;
import static io.tulip.benchmarks.data.Values.eventTime;
import static io.tulip.benchmarks.data.Values.flag;
import static io.tulip.benchmarks.data.Values.map;
import static io.tulip.benchmarks.data.Values.oneOf;
import static io.tulip.benchmarks.data.Values.popularId;
import static io.tulip.benchmarks.data.Values.price;
import static io.tulip.benchmarks.data.Values.randomId;
import static io.tulip.benchmarks.data.Values.struct;

import java.util.List;

/** A log of structs, arrays and maps, some within others. */
final class NestedLog extends Log {
  @Override
  public String name() {
    return "nested";
  }

  @Override
  public List<String> twoColumns() {
    return List.of("event", "items");
  }

  @Override
  List<Column> columns() {
    Values geo =
        struct(
            column("country", choice("US IN BR DE GB JP FR MX ID CA ES IT KR AU NL PL")),
            column("city", word(4_000)).inPercent(70),
            column("lat", between(-60, 70)).inPercent(20),
            column("lon", between(-180, 180)).inPercent(20));
    Values device =
        struct(
            column("os", choice("android ios windows macos linux")),
            column("model", word(600)).inPercent(65),
            column("app_version", numbered("7.4.", 40)));
    Values visitor =
        struct(
            column("id", randomId()),
            column("is_member", flag(40)),
            column("device", device),
            column("geo", geo).inPercent(90));
    Values request =
        struct(
            column("method", choice("GET GET GET POST PUT")),
            column("url", url("/", 200_000)),
            column("status", oneOf(200, 200, 200, 200, 200, 304, 302, 404, 500)),
            column("params", map(4, word(30), word(5_000))).inPercent(40));
    Values item =
        struct(
            column("product_id", popularId(300_000)),
            column("price", price(35)),
            column("quantity", oneOf(1, 1, 1, 2, 3, 5)).inPercent(30),
            column("tags", array(4, word(300))).inPercent(50));
    Values error =
        struct(column("message", phrase(14)), column("frames", array(12, url("src/", 600))));
    return List.of(
        column("ts", eventTime()),
        column("event", eventKind()),
        column("visitor", visitor).perVisitor(),
        column("request", request),
        column("items", array(8, item)).inPercent(45),
        column("experiments", array(5, numbered("exp-", 60))).inPercent(50).perVisitor(),
        column("timings_ms", map(6, choice("total db cache render auth queue"), around(20))),
        column("error", error).on(ERROR));
  }
}
