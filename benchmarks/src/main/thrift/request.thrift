// Maven Central has no Thrift compiler, so its output is committed. After a change here:
//   thrift --gen java:generated_annotations=suppress -out src/generated-sources src/main/thrift/request.thrift

namespace java io.tulip.benchmarks.generated

struct ThriftGeo {
  1: string country
  2: double lat
  3: double lon
}

struct ThriftRequest {
  1: i64 tsMillis
  2: i64 visitorId
  3: bool member
  4: string event
  5: string method
  6: string url
  7: i32 status
  8: i32 size
  9: i32 latencyMs
  10: optional double price
  11: optional ThriftGeo geo
  12: list<string> experiments
}
