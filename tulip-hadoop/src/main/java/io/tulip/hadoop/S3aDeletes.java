package io.tulip.hadoop;

import java.io.IOException;
import java.util.Set;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.s3a.Invoker;
import org.apache.hadoop.fs.s3a.S3AFileSystem;
import org.apache.hadoop.fs.s3a.S3ARetryPolicy;
import org.apache.hadoop.fs.store.audit.AuditSpan;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.S3Exception;

/**
 * Deletes on a condition, through S3A's own client, since Hadoop has no call for that. Apart, since
 * the classes are there only with S3A.
 */
final class S3aDeletes {
  // The object is gone, it has another tag, or the server knows no such condition.
  private static final Set<Integer> DECLINED = Set.of(404, 412, 501);

  private S3aDeletes() {}

  static void deleteIfTagged(FileSystem system, Path path, String tag) throws IOException {
    if (!(system instanceof S3AFileSystem s3a)) {
      return;
    }
    S3Client client = s3a.getS3AInternals().getAmazonS3Client("a conditional delete");
    String key = s3a.pathToKey(path);
    try (AuditSpan unused = s3a.createSpan("op_delete", key, null)) {
      new Invoker(new S3ARetryPolicy(s3a.getConf()), Invoker.NO_OP)
          .retry(
              "delete",
              path.toString(),
              true,
              () -> {
                try {
                  client.deleteObject(
                      request -> request.bucket(s3a.getBucket()).key(key).ifMatch(tag));
                } catch (S3Exception e) {
                  if (!DECLINED.contains(e.statusCode())) {
                    throw e;
                  }
                }
              });
    }
  }
}
