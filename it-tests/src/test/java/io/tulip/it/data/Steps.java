package io.tulip.it.data;

import io.tulip.core.storage.Place;
import io.tulip.core.storage.StoreObject;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Stops a run before each change that it makes to a real directory, to let something happen. */
public final class Steps {
  private static final Set<String> CHANGES =
      Set.of("create", "renameTo", "renameIfAbsent", "delete", "deleteIfTagged", "claim", "commit");

  private final Hook hook;
  private int taken;

  /** Hears of each change before it is made. The first is step 0. */
  public interface Hook {
    void before(int step) throws Exception;
  }

  /** Anything that changes a directory. */
  public interface Run {
    void in(Place directory) throws IOException;
  }

  /** What happens in the middle of a run. */
  public interface Event {
    void happen() throws Exception;
  }

  private static final class Killed extends Error {
    private static final long serialVersionUID = 1;
  }

  private Steps(Hook hook) {
    this.hook = hook;
  }

  /** Returns the number of steps. */
  public static int watch(Run run, Place directory, Hook hook) throws IOException {
    Steps steps = new Steps(hook);
    run.in((Place) steps.wrap(directory));
    return steps.taken;
  }

  /** Returns false if the run ended before that step. */
  public static boolean interrupt(Run run, Place directory, int at, Event event)
      throws IOException {
    Hook hook =
        step -> {
          if (step == at) {
            event.happen();
          }
        };
    return watch(run, directory, hook) > at;
  }

  /** Lets the run change nothing from a step on, not even to tidy up. False if it ended first. */
  public static boolean kill(Run run, Place directory, int at) throws IOException {
    try {
      watch(
          run,
          directory,
          step -> {
            if (step >= at) {
              throw new Killed();
            }
          });
      return false;
    } catch (Killed killed) {
      return true;
    }
  }

  private Object wrap(Object value) {
    for (Class<?> type : List.of(Place.class, StoreObject.class, StoreObject.Upload.class)) {
      if (type.isInstance(value)) {
        return Proxy.newProxyInstance(
            type.getClassLoader(), new Class<?>[] {type}, new Watcher(value));
      }
    }
    if (value instanceof List<?> list) {
      return list.stream().map(this::wrap).toList();
    }
    return value instanceof Optional<?> optional ? optional.map(this::wrap) : value;
  }

  private final class Watcher implements InvocationHandler {
    private final Object real;

    Watcher(Object real) {
      this.real = real;
    }

    @Override
    public Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
      if (method.getName().equals("equals")) {
        return real.toString().equals(String.valueOf(arguments[0]));
      }
      if (CHANGES.contains(method.getName())) {
        try {
          hook.before(taken++);
        } catch (Exception e) {
          // Or the run might take it for its own failure, and recover.
          throw new AssertionError(e);
        }
      }
      try {
        return wrap(method.invoke(real, arguments));
      } catch (InvocationTargetException e) {
        throw e.getCause();
      }
    }
  }
}
