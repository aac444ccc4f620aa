"""Agreement in gender, number and case, in French, German and Spanish."""
