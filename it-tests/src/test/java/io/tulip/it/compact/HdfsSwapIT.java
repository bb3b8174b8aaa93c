package io.tulip.it.compact;

import java.io.File;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

class HdfsSwapIT extends SwapContract {
  private static MiniDFSCluster cluster;

  @BeforeAll
  static void start(@TempDir File directory) throws IOException {
    Configuration conf = new Configuration();
    // Or closing a file would often wait 400 ms for the data node's report.
    conf.setInt("dfs.client.block.write.locateFollowingBlock.initial.delay.ms", 2);
    conf.setInt("dfs.client.block.write.locateFollowingBlock.retries", 15);
    cluster = new MiniDFSCluster.Builder(conf, directory).build();
    // Hadoop keeps this client, with those settings, for every path of the cluster.
    cluster.getFileSystem();
  }

  @AfterAll
  static void stop() {
    cluster.close();
  }

  @Override
  String root() {
    return cluster.getURI() + "/tables";
  }
}
