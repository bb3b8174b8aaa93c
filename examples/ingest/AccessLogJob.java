import static java.nio.charset.StandardCharsets.UTF_8;

import io.tulip.core.schema.History;
import io.tulip.core.wire.Wire;
import io.tulip.core.wire.WireBuffer;
import io.tulip.inputformat.mapreduce.TulipOutputFormat;
import java.io.IOException;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

/** Converts lines of "time,url,status" to Tulip files. Arguments: INPUT OUTPUT. */
public final class AccessLogJob extends Configured implements Tool {
  /** A real job takes this from `tulip schema show`, so that its files belong to the table. */
  private static final History HISTORY =
      History.parse("access #5ca1ab1e v1 { 1: url string, 2: status bigint }");

  private static final int URL = 1;
  private static final int STATUS = 2;

  /** A row is a Thrift compact struct, so a generated Thrift class could write it too. */
  public static final class Encode extends Mapper<LongWritable, Text, NullWritable, BytesWritable> {
    private final WireBuffer row = WireBuffer.forRow();

    @Override
    protected void map(LongWritable offset, Text line, Context task)
        throws IOException, InterruptedException {
      String[] cells = line.toString().split(",", -1);
      row.clear();
      row.writeField(0, URL, Wire.BINARY);
      row.writeBinary(cells[1].getBytes(UTF_8));
      row.writeField(URL, STATUS, Wire.I64);
      row.writeI64(Long.parseLong(cells[2]));
      row.writeStop();
      task.write(NullWritable.get(), new BytesWritable(row.array(), row.size()));
    }
  }

  @Override
  public int run(String[] arguments) throws Exception {
    Job job = Job.getInstance(getConf(), "access log to Tulip");
    job.setJarByClass(AccessLogJob.class);
    job.setMapperClass(Encode.class);
    job.setNumReduceTasks(0);
    FileInputFormat.addInputPath(job, new Path(arguments[0]));

    job.setOutputFormatClass(TulipOutputFormat.class);
    TulipOutputFormat.setHistory(job, HISTORY);
    TulipOutputFormat.setOutputPath(job, new Path(arguments[1]));
    return job.waitForCompletion(true) ? 0 : 1;
  }

  public static void main(String[] arguments) throws Exception {
    System.exit(ToolRunner.run(new AccessLogJob(), arguments));
  }
}
