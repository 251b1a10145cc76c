package org.sal.engine.modules;

import org.sal.api.AnalysisModule;

/** The parent of every module's class loader. Through it a module sees the JDK and the API, and nothing else of ours. */
final class ApiOnlyLoader extends ClassLoader {
    private static final String API = AnalysisModule.class.getPackageName() + ".";

    ApiOnlyLoader() {
        super("sal-api", ClassLoader.getPlatformClassLoader());
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        if (!name.startsWith(API)) {
            throw new ClassNotFoundException(name);
        }
        return AnalysisModule.class.getClassLoader().loadClass(name);
    }
}
