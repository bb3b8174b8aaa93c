package io.tulip.benchmarks.data;

import static io.tulip.benchmarks.data.Column.column;
import static io.tulip.benchmarks.data.Event.Kind.CLICK;
import static io.tulip.benchmarks.data.Event.Kind.ERROR;
import static io.tulip.benchmarks.data.Event.Kind.PLAY;
import static io.tulip.benchmarks.data.Event.Kind.PURCHASE;
import static io.tulip.benchmarks.data.Event.Kind.SEARCH;
import static io.tulip.benchmarks.data.Event.Kind.VIEW;
import static io.tulip.benchmarks.data.Strings.choice;
import static io.tulip.benchmarks.data.Strings.eventKind;
import static io.tulip.benchmarks.data.Strings.ipAddress;
import static io.tulip.benchmarks.data.Strings.numbered;
import static io.tulip.benchmarks.data.Strings.phrase;
import static io.tulip.benchmarks.data.Strings.url;
import static io.tulip.benchmarks.data.Strings.userAgent;
import static io.tulip.benchmarks.data.Strings.uuid;
import static io.tulip.benchmarks.data.Strings.word;
import static io.tulip.benchmarks.data.Values.around;
import static io.tulip.benchmarks.data.Values.between;
import static io.tulip.benchmarks.data.Values.eventTime;
import static io.tulip.benchmarks.data.Values.flag;
import static io.tulip.benchmarks.data.Values.oneOf;
import static io.tulip.benchmarks.data.Values.popularId;
import static io.tulip.benchmarks.data.Values.price;
import static io.tulip.benchmarks.data.Values.randomId;

import java.util.List;

/** A flat log of 60 fields that many kinds of event share, so that most are NULL in any one row. */
final class WideLog extends Log {
  @Override
  public String name() {
    return "wide";
  }

  @Override
  public List<String> twoColumns() {
    return List.of("country", "latency_ms");
  }

  @Override
  List<Column> columns() {
    return List.of(
        column("ts", eventTime()),
        column("event", eventKind()),
        column("request_id", randomId()),
        column("session_id", uuid()).perVisitor(),
        column("user_id", popularId(50_000_000)).inPercent(60).perVisitor(),
        column("ip", ipAddress()).perVisitor(),
        column("user_agent", userAgent()).perVisitor(),
        column("country", choice("US IN BR DE GB JP FR MX ID CA ES IT KR AU NL PL")).perVisitor(),
        column("city", word(4_000)).inPercent(70).perVisitor(),
        column("locale", choice("en-US en-GB pt-BR de-DE es-MX ja-JP fr-FR")).perVisitor(),
        column("app_version", numbered("7.4.", 40)).inPercent(45).perVisitor(),
        column("carrier", word(200)).inPercent(30).perVisitor(),
        column("screen_width", oneOf(390, 1920, 412, 1440, 360, 2560)).inPercent(50).perVisitor(),
        column("is_bot", flag(3)).perVisitor(),
        column("campaign", numbered("spring-sale-", 300)).inPercent(8).perVisitor(),
        column("campaign_source", choice("search email social partner")).inPercent(8).perVisitor(),
        column("experiment", numbered("exp-", 60)).inPercent(20).perVisitor(),
        column("latitude", between(-60, 70)).inPercent(5).perVisitor(),
        column("longitude", between(-180, 180)).inPercent(5).perVisitor(),
        column("host", numbered("web-", 400)),
        column("url", url("/", 200_000)),
        column("status", oneOf(200, 200, 200, 200, 200, 304, 302, 404, 500)),
        column("latency_ms", around(80)),
        column("response_bytes", around(14_000)).inPercent(85),
        column("cache_hit", flag(70)).inPercent(40),
        column("db_ms", around(12)).inPercent(25),
        column("retries", oneOf(1, 2, 3)).inPercent(2),
        column("trace_id", uuid()).inPercent(1),
        column("referrer", url("https://example.com/", 20_000)).inPercent(35).on(VIEW),
        column("first_paint_ms", around(600)).inPercent(60).on(VIEW),
        column("dwell_ms", around(9_000)).inPercent(50).on(VIEW),
        column("scroll_percent", oneOf(0, 25, 50, 100, 75)).inPercent(30).on(VIEW),
        column("element", word(500)).on(CLICK),
        column("click_x", around(300)).on(CLICK),
        column("click_y", around(500)).on(CLICK),
        column("ad_id", popularId(50_000)).inPercent(15).on(CLICK),
        column("ad_score", between(0, 1)).inPercent(15).on(CLICK),
        column("query", phrase(4)).on(SEARCH),
        column("result_count", around(150)).on(SEARCH),
        column("result_page", oneOf(1, 1, 1, 2, 3, 4)).on(SEARCH),
        column("sort_order", choice("relevance price newest rating")).inPercent(30).on(SEARCH),
        column("was_corrected", flag(12)).on(SEARCH),
        column("video_id", popularId(100_000)).on(PLAY),
        column("position_s", around(45)).on(PLAY),
        column("bitrate_kbps", oneOf(2_500, 5_000, 1_000, 8_000, 400)).on(PLAY),
        column("stall_ms", around(300)).inPercent(20).on(PLAY),
        column("codec", choice("h264 vp9 av1")).on(PLAY),
        column("order_id", uuid()).on(PURCHASE),
        column("product_id", popularId(300_000)).on(PURCHASE),
        column("quantity", oneOf(1, 1, 1, 2, 3, 5)).on(PURCHASE),
        column("amount", price(35)).on(PURCHASE),
        column("tax", price(3)).inPercent(70).on(PURCHASE),
        column("currency", choice("USD EUR INR BRL GBP JPY")).on(PURCHASE),
        column("payment", choice("card wallet transfer voucher")).on(PURCHASE),
        column("coupon", word(80)).inPercent(15).on(PURCHASE),
        column("error_code", numbered("E", 120)).on(ERROR),
        column("error_message", phrase(14)).on(ERROR),
        column("error_file", url("src/", 600)).inPercent(80).on(ERROR),
        column("error_line", around(120)).inPercent(80).on(ERROR),
        column("is_fatal", flag(10)).on(ERROR));
  }
}
