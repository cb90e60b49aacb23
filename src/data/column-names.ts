// What a column's name says about it. Each pattern is matched against `wordsOf(name)`.

const PERSON =
  'patient|subject|participant|person|donor|individual|volunteer|respondent|proband|animal|mouse|paciente|patienten';
const NUMBERED = 'id|ident|identifier|no|nr|num|number|nummer|code|key';
const RECORD = 'record|case|study|hospital|hosp|nhs|chart|file|folder|medical record|registration|insurance|unit';
const SPECIMEN = 'sample|specimen|accession|lab|row|serial|encounter|admission|episode|account|order|lfd';

function matches(name: string, pattern: string): boolean {
  return new RegExp(pattern, 'u').test(wordsOf(name));
}

/** A column's name in lower case, with its words parted by single spaces. */
export function wordsOf(name: string): string {
  return name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/(?<=\S) ?#$/, ' no')
    .toLowerCase()
    .replace(/[^\p{L}\d]+/gu, ' ')
    .trim();
}

/** Whether a name says that the cells are codes, among which "1.1" is not "1.10". A reader keeps such cells as text. */
export function namesCodes(name: string): boolean {
  // A table may have 500,000 names, and one test clears nearly all of them.
  if (!/id|gst|diag|dx|code|icd|mrn|pat|subj|partic|person|donor|record|sample|specimen/i.test(name)) return false;
  return (
    namesPatients(name) ||
    matches(
      name,
      `(^| )(code|icd(o|\\d\\w*|code)?( \\d+)?( cm)?)$|^icd( |\\d|o|$)|^gst[mt]|^(dx|diag(nosis)?) ?\\d*$|^(${SPECIMEN}) ?(${NUMBERED})$`,
    )
  );
}

/** Whether a name is that of a gene whose deletion is written "null". Its expression is a number like any other. */
export function namesDeletedGene(name: string): boolean {
  return /^gst[mt]/i.test(name);
}

/** Whether a name says that each value stands for one patient. */
export function namesPatients(name: string): boolean {
  const short = `(p|pt|pat|u?subj|r) ?(id|no|nr)|id|mrn|seqn|eid`;
  return matches(name, `^((${PERSON}) ?(${NUMBERED})?|(${RECORD}) ?(${NUMBERED})|${short})$`);
}

/** Whether a name says that the values number patients, records or specimens. */
export function namesIdentifiers(name: string): boolean {
  const numbered = `(^| )(${PERSON}|${RECORD}|${SPECIMEN}) ?(${NUMBERED})$`;
  const alone =
    '^(case|record|sample|specimen|accession|row|row names?|serial|no|nr|idx|nhs|urn|fall(nr|nummer)|unnamed 0)$';
  return namesPatients(name) || matches(name, `(^| )(id|identifier|uuid|guid|mrn|barcode)$|^id |${numbered}|${alone}`);
}

/** Whether a name says that the values are people's names or ways to find them. */
export function namesPersonalDetails(name: string): boolean {
  const names = `^((${PERSON}|pt|mother|father|parent|child|guardian|contact|doctor|physician|gp|first|last|full|family|given|middle|maiden|sur|fore|familien|patienten|vor|nach|[fl])s? ?)?names?$|^name of (the )?(${PERSON})$|^(initials|nom|prénom|nombre|apellidos?)$`;
  const contacts = '(tele)?phone|tel|telefon|mobile|fax|e ?mail|address|street|post(al)? ?code|zip( ?code)?';
  const papers = 'ssn|social security|passport|surname';
  return matches(name, `${names}|(^| )(${contacts}|${papers})( ?(${NUMBERED}|\\d))?$`);
}

/** Whether a name is that of a box for remarks, in which staff may write anything. */
export function namesRemarks(name: string): boolean {
  const remarks = 'comments?|notes?|remarks?|memo|narrative|free ?text|please specify';
  const translated = '(be|an)merkung(en)?|kommentare?|notiz(en)?|commentaires?|remarques?|comentarios?|observaciones';
  return matches(name, `^(${remarks}) |(^| )(${remarks}|${translated}) ?\\d*$`);
}

/** Whether a name says that the values are dates, whatever they look like. */
export function namesDates(name: string): boolean {
  return matches(
    name,
    '(^| )(dob|birthday|(birth|geburts)?((?<!to )date ?(time)?|datum)|timestamp|dt)$|^(date|datum|fecha) ',
  );
}

/** Whether a name is that of a quantity which no living patient has at zero. */
export function namesVitalQuantity(name: string): boolean {
  const body = 'bmi|body mass|height|weight|waist|skin ?(fold|thickness)|triceps|temp(erature)?';
  const vital =
    'hr|heart ?rate|pulse|resp(iratory)? rate|[sd]?bp|(blood ?)?pressure|systolic|diastolic|s[pa]o2|^map$|^p ?h$';
  const blood =
    'glucose|insulin|chol(esterol)?|[hl]dl|sodium|potassium|calcium|albumin|creatinine|ha?emoglobin|ha?ematocrit|hb|hgb|hba1c|platelets?';
  return matches(name, `(^| )(${body}|${vital}|${blood})( |$)`) && !namesAmountThatMayBeZero(name);
}

/** Whether a name is that of the patient's own age. */
export function namesAge(name: string): boolean {
  return matches(name, '^age( in)?( y| yrs| years)?$');
}

/** Whether a name is that of a dose, a change or the like, for which zero is an ordinary value. */
export function namesAmountThatMayBeZero(name: string): boolean {
  const given = 'dose|dosage|gy|mg|units|intake|therapy|treatment|drug|infusion|volume|cost|income|supplement';
  const counted =
    'change|delta|diff|difference|loss|gain|score|count|duration|days|weeks|months|years|yrs|hours|age|size';
  const absent = 'coronary|cac|stenosis|packs?|cigarettes|(per)?centile|csf|urine|urinary|z';
  return matches(name.replace(/mg\W?d?l/i, ''), `(^| )(${given}|${counted}|${absent})( |$)`);
}

/** Whether a name is that of a measurement or of a variable in a formula, however like serial numbers its values are. */
export function namesMeasurement(name: string): boolean {
  const words =
    'time|day|week|month|year|rank|level|load|reads|copies|cells|area|value|marker|plt|thrombocytes|viral|[wr]bc|index';
  const isVariable = /^([a-mo-z]|[A-Za-z]\d+)$/.test(name);
  const isWord = name !== 'index' && matches(name, `(^| )(${words})( |\\d|$)`);
  return isVariable || isWord || namesVitalQuantity(name) || namesAmountThatMayBeZero(name);
}
