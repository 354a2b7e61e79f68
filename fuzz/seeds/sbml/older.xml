<sbml><model><notes><p/></notes><species id="a" boundaryCondition="false"/>
<reaction id="in"><listOfProducts><speciesReference id="r" species="a" stoichiometry="2"/></listOfProducts><parameter id="LOWER_BOUND" value="0"/></reaction>
<reaction id="out"><listOfReactants><speciesReference species="a"/></listOfReactants><parameter id="UPPER_BOUND" value="INF"/></reaction>
<fluxBound reaction="in" operation="lessEqual" value="5"/><assignmentRule variable="v"/></model></sbml>
