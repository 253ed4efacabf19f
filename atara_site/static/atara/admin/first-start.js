// Offers the time zone of whoever is setting the club up. A machine left on UTC says nothing about where it is.
import { isChanged } from "../base/changes.js";

const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
const zones = document.querySelector("select[name=time_zone]");
const isOffered = !here.endsWith("UTC") && [...zones.options].some((option) => option.value === here);
if (isOffered && !isChanged(zones)) zones.value = here;
