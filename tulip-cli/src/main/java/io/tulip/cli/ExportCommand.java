package io.tulip.cli;

import io.tulip.core.schema.History;
import io.tulip.logger.export.JavaExport;
import io.tulip.logger.export.ThriftExport;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "export",
    description = "Write a Java class, or Thrift IDL, for a schema's rows.",
    footer = {
      "  tulip schema export page_views --repo schemas --java --package com.shop -o src/main/java",
      "  tulip schema export page_views --repo schemas --thrift > page_views.thrift"
    })
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class ExportCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private RepositoryOption repository;

  @Parameters(paramLabel = "NAME", description = "The schema.")
  private String name;

  @Option(names = "--version", paramLabel = "N", description = "Default: the newest.")
  private @Nullable Integer version;

  @ArgGroup(multiplicity = "1")
  private Language language;

  static final class Language {
    @Option(names = "--thrift", required = true, description = "IDL for stock Thrift.")
    boolean thrift;

    @ArgGroup(exclusive = false)
    Java java;
  }

  static final class Java {
    @Option(names = "--java", required = true, description = "A class with typed accessors.")
    boolean chosen;

    @Option(names = "--package", paramLabel = "NAME", description = "The class's package.")
    String packageName = "";

    @Option(
        names = {"-o", "--output"},
        paramLabel = "DIR",
        description = "A source root to write under. Default: standard output.")
    @Nullable Path sourceRoot;
  }

  @Override
  public Integer call() throws IOException {
    Console console = Tulip.consoleOf(spec);
    History history = repository.history(name, version);
    if (language.thrift) {
      console.print(ThriftExport.idl(history).lines().toList());
    } else {
      JavaExport export = new JavaExport(history, language.java.packageName);
      Path sourceRoot = language.java.sourceRoot;
      console.print(
          sourceRoot == null
              ? export.source().lines().toList()
              : List.of(export.writeUnder(sourceRoot).toString()));
    }
    return ExitCode.OK;
  }
}
