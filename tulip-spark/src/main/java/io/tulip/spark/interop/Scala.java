package io.tulip.spark.interop;

import io.tulip.core.TulipException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.unsafe.Platform;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.PartialFunction;
import scala.Product;
import scala.collection.JavaConverters;

/**
 * Lets one set of class files call Spark 3.5 on Scala 2.12 and Spark 4 on 2.13.
 *
 * <p>{@code Seq} names a different class in each, so a method with one in its signature links on
 * only one of them and must be called by name. An immutable list is both kinds.
 */
@SuppressWarnings("deprecation") // Only the deprecated converters exist in both.
public final class Scala {
  private Scala() {}

  public static <T> scala.collection.immutable.List<T> seq(List<T> items) {
    return JavaConverters.asScalaBuffer(items).toList();
  }

  @SuppressWarnings("unchecked") // Reflection has lost the type.
  public static <T> List<T> list(Object seq) {
    return JavaConverters.seqAsJavaList((scala.collection.Seq<T>) seq);
  }

  public static <K, V> Map<K, V> javaMap(scala.collection.Map<K, V> map) {
    return JavaConverters.mapAsJavaMap(map);
  }

  public static <T> Optional<T> optional(Option<T> option) {
    return option.isDefined() ? Optional.of(option.get()) : Optional.empty();
  }

  @SuppressWarnings("unchecked") // Reflection has lost the type.
  public static <K, V> scala.collection.immutable.Map<K, V> map(Map<K, V> entries) {
    Object map = scala.collection.immutable.Map$.MODULE$.empty();
    for (Map.Entry<K, V> entry : entries.entrySet()) {
      map = call(map, "updated", entry.getKey(), entry.getValue());
    }
    return (scala.collection.immutable.Map<K, V>) map;
  }

  /** What a tree's {@code transform} takes. Returning the argument leaves a node as it is. */
  public static <T> PartialFunction<T, T> rewriting(UnaryOperator<T> rewrite) {
    return scala.Function.unlift(node -> Option.apply(rewrite.apply(node)));
  }

  /** The arguments of a node's constructor, with one replaced, for its {@code makeCopy}. */
  public static Object[] argumentsWith(Product node, Object old, Object replacement) {
    return IntStream.range(0, node.productArity())
        .mapToObj(node::productElement)
        .map(argument -> argument == old ? replacement : argument)
        .toArray();
  }

  /** A copy of a case class, with new values for the parameters of these names. */
  @SuppressWarnings("unchecked") // Reflection has lost the type.
  public static <T extends Product> T copy(T value, Map<String, ?> changes) {
    Method copy = find(value.getClass().getMethods(), "copy", value.productArity());
    Object[] arguments = new Object[value.productArity()];
    List<String> names = Stream.of(copy.getParameters()).map(Parameter::getName).toList();
    if (!names.containsAll(changes.keySet())) {
      throw new TulipException("this Spark lacks one of " + changes.keySet());
    }
    Arrays.setAll(
        arguments,
        i ->
            changes.containsKey(names.get(i))
                ? changes.get(names.get(i))
                : value.productElement(i));
    return (T) call(value, "copy", arguments);
  }

  /** Calls a method whose later parameters differ between versions, with their defaults. */
  public static Object callWithDefaults(Object target, String name, Object... first) {
    int arity =
        Stream.of(target.getClass().getMethods())
            .filter(method -> method.getName().equals(name))
            .mapToInt(Method::getParameterCount)
            .max()
            .orElse(0);
    Object[] arguments = new Object[arity];
    Arrays.setAll(
        arguments, i -> i < first.length ? first[i] : call(target, name + "$default$" + (i + 1)));
    return call(target, name, arguments);
  }

  public static Object call(Object target, String name, @Nullable Object... arguments) {
    return callAs(target.getClass(), target, name, arguments);
  }

  /** Looks for the method only in one of the target's types. */
  public static Object callAs(
      Class<?> type, Object target, String name, @Nullable Object... arguments) {
    Method method = find(type.getMethods(), name, arguments.length);
    try {
      return method.invoke(target, arguments);
    } catch (ReflectiveOperationException e) {
      throw rethrow(e);
    }
  }

  public static <T> T construct(Class<T> type, Object... arguments) {
    Constructor<?> constructor = find(type.getConstructors(), type.getName(), arguments.length);
    try {
      return type.cast(constructor.newInstance(arguments));
    } catch (ReflectiveOperationException e) {
      throw rethrow(e);
    }
  }

  private static <E extends Executable> E find(E[] candidates, String name, int arity) {
    return Arrays.stream(candidates)
        .filter(each -> each.getName().equals(name) && each.getParameterCount() == arity)
        .findFirst()
        .orElseThrow(
            () ->
                new TulipException(
                    "this Spark has no " + name + "; use Spark 3.5, 4.0, 4.1 or 4.3"));
  }

  /** Throws the cause as it is, even if it is checked: Spark tells failures apart by class. */
  public static AssertionError rethrow(Throwable failure) {
    Platform.throwException(
        failure instanceof InvocationTargetException call ? call.getTargetException() : failure);
    return new AssertionError(failure);
  }
}
