package dev.ergode.stan.ir;

import java.util.List;

/**
 * One call, as the function that it runs sees it.
 *
 * @param arguments the caller's expressions, whose types say which terms of a density are constant
 * @param unnormalised whether densities that are called without their constants really drop them
 */
public record Site(Scope caller, List<Term> arguments, boolean unnormalised) {
    public boolean isData(int argument) {
        return argument < arguments.size() && arguments.get(argument).isData(caller);
    }

    boolean isAllData() {
        for (int i = 0; i < arguments.size(); i++) {
            if (!isData(i)) {
                return false;
            }
        }
        return !arguments.isEmpty();
    }
}
