import { Button } from "./Button";
import { closeDialog, Dialog, openDialog } from "./Dialog";

/** Ask something that has several answers, the likeliest first. Closing the dialog gives none. */
export function askWhich(question: string, detail: string, answers: Record<string, () => unknown>) {
  openDialog(
    <Dialog title={question}>
      <p>{detail}</p>
      {Object.entries(answers).map(([answer, go], place) => (
        <Button
          key={answer}
          look={place === 0 ? "button primary" : "button"}
          onClick={() => {
            closeDialog();
            go();
          }}
        >
          {answer}
        </Button>
      ))}
    </Dialog>,
  );
}
