package io.tulip.cli;

import static java.util.Objects.requireNonNullElse;

import io.tulip.cli.hive.CommandHdfs;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/**
 * The root command. A subcommand is one class, listed here with an example; it reaches the {@link
 * Console} through {@code @ParentCommand} and fails by throwing.
 *
 * <p>Every subcommand's class is loaded on every run, so none may touch Hive before it is called.
 */
@Command(
    name = "tulip",
    description = "Hive tables for logs whose schema keeps changing.",
    footer = {
      "  tulip sql -e 'SHOW TABLES'",
      "  tulip schema apply page_views.schema --repo schemas",
      "  tulip table sync page_views --repo schemas",
      "  tulip ingest today.jsonl.gz --table events --partition ds=2027-01-02",
      "  tulip convert today.jsonl.gz -o today.tulip",
      "  tulip cat today.tulip --limit 10",
      "  tulip meta today.tulip",
      "  tulip verify tulip-warehouse/tables/events",
      "  tulip repair cut.tulip -o saved.tulip",
      "  tulip compact tulip-warehouse/tables/events"
    },
    scope = ScopeType.INHERIT,
    footerHeading = "%nExamples:%n",
    sortOptions = false,
    versionProvider = Tulip.Version.class)
public final class Tulip {
  private static final List<Class<?>> SUBCOMMANDS =
      List.of(
          SqlCommand.class,
          SchemaCommand.class,
          TableCommand.class,
          IngestCommand.class,
          ConvertCommand.class,
          CatCommand.class,
          MetaCommand.class,
          VerifyCommand.class,
          RepairCommand.class,
          CompactCommand.class);

  @Option(
      names = "--debug",
      scope = ScopeType.INHERIT,
      description = "Print the stack trace of a failure.")
  private boolean debug;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  @SuppressWarnings("unused")
  private boolean help;

  // Not inherited: `schema show` has a --version of its own.
  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Print Tulip's version.")
  @SuppressWarnings("unused")
  private boolean version;

  private final Console console;

  Tulip(Console console) {
    this.console = console;
  }

  public static void main(String[] arguments) {
    // Hive brings Groovy, which picocli would spend half a second starting.
    System.setProperty("picocli.disable.closures", "true");
    // Hive leaves threads behind that would keep the JVM alive.
    System.exit(new Tulip(Console.takeOverSystemStreams()).run(arguments));
  }

  /** Returns the exit status: 0, 1 for a failure, or 2 for a wrong call. */
  int run(String... arguments) {
    try {
      if (nameACluster(arguments)) {
        CommandHdfs.install();
      }
      return commandLine(subcommandsFor(arguments)).execute(arguments);
    } catch (RuntimeException | Error e) {
      // picocli lets these through, and the JVM would report them to a silenced System.err.
      return failures().report(e);
    }
  }

  /** Hadoop takes half a second to start, which local paths are spared. */
  private static boolean nameACluster(String... arguments) {
    String words = String.join(" ", arguments);
    return words.contains("hdfs:/") || words.contains("viewfs:/");
  }

  CommandLine commandLine() {
    return commandLine(SUBCOMMANDS);
  }

  /** Only the one that is called, if that is plain: picocli is slow to read a command's options. */
  private static List<Class<?>> subcommandsFor(String... arguments) {
    for (Class<?> command : SUBCOMMANDS) {
      if (arguments.length > 0
          && command.getAnnotation(Command.class).name().equals(arguments[0])) {
        return List.of(command);
      }
    }
    return SUBCOMMANDS;
  }

  private CommandLine commandLine(List<Class<?>> subcommands) {
    CommandLine root = new CommandLine(this);
    subcommands.forEach(root::addSubcommand);
    return root.setOut(console.help())
        .setErr(console.err())
        // Wide enough that no example is wrapped, so that each can be pasted.
        .setUsageHelpWidth(100)
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setParameterExceptionHandler((wrongCall, unused) -> failures().reportWrongCall(wrongCall))
        .setExecutionExceptionHandler(
            (failure, command, parsed) -> failures().report(failure, command));
  }

  Console console() {
    return console;
  }

  /** For a command whose parent is not the root. */
  static Console consoleOf(CommandSpec command) {
    return ((Tulip) command.root().userObject()).console;
  }

  Failures failures() {
    return new Failures(console.err(), debug);
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = Tulip.class.getPackage().getImplementationVersion();
      return new String[] {"tulip " + requireNonNullElse(version, "(unpackaged)")};
    }
  }
}
